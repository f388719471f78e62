class_name ReevePainter
extends RefCounted
## Draws a [ReevePicture] on a [CanvasItem].

var _canvas: CanvasItem
var _font: Font


## If [param font] is null, the theme's is used.
func _init(canvas: CanvasItem, font: Font = null) -> void:
	_canvas = canvas
	_font = font if font != null else ThemeDB.fallback_font


## Call it from the item's [method CanvasItem._draw]. [param placing] takes the picture's pixels to the item's
## coordinates. Discs stay round and words upright, however it skews.
func paint(picture: ReevePicture, placing: Transform2D = Transform2D.IDENTITY) -> void:
	var points := _paired(picture.points())
	var zoom := sqrt(absf(placing.determinant()))
	for shape: ReeveShape in picture.shapes():
		var own := points.slice(shape.first, shape.first + shape.points)
		var colour := Color(Color.hex(shape.colour << 8), shape.opacity)
		match shape.kind:
			Reeve.SHAPE_POLYGON:
				_convex(placing * own, colour)
			Reeve.SHAPE_LINE when own.size() > 1:
				_canvas.draw_polyline(placing * own, colour, shape.width * zoom, true)
			Reeve.SHAPE_DISC:
				_canvas.draw_circle(placing * own[0], shape.width * zoom, colour)
			Reeve.SHAPE_TEXT:
				_words(picture.words(shape.content), placing * own[0], maxi(roundi(shape.width * zoom), 1), colour)
			Reeve.SHAPE_IMAGE:
				_pixels(picture.pixels(shape.content), int(shape.width), Rect2(own[0], own[1] - own[0]), placing)


static func _paired(numbers: PackedFloat32Array) -> PackedVector2Array:
	var points := PackedVector2Array()
	for at: int in range(0, numbers.size(), 2):
		points.append(Vector2(numbers[at], numbers[at + 1]))
	return points


# A fan, since Godot's own triangulation rejects slivers.
func _convex(corners: PackedVector2Array, colour: Color) -> void:
	var fan := PackedInt32Array()
	for last: int in range(2, corners.size()):
		fan.append_array([0, last - 1, last])
	if fan:
		RenderingServer.canvas_item_add_triangle_array(_canvas.get_canvas_item(), fan, corners, [colour])


func _words(words: String, centre: Vector2, size: int, colour: Color) -> void:
	var extent := _font.get_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, -1, size)
	var start := centre - extent / 2 + Vector2(0, _font.get_ascent(size))
	_canvas.draw_string(_font, start, words, HORIZONTAL_ALIGNMENT_LEFT, -1, size, colour)


func _pixels(pixels: PackedInt32Array, columns: int, place: Rect2, placing: Transform2D) -> void:
	var bytes := PackedByteArray()
	for pixel: int in pixels:
		bytes.append_array([pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255])
	@warning_ignore("integer_division")
	var image := Image.create_from_data(columns, pixels.size() / columns, false, Image.FORMAT_RGB8, bytes)
	var texture := CanvasTexture.new()
	texture.diffuse_texture = ImageTexture.create_from_image(image)
	texture.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	# Godot draws later in the frame, and keeps no reference to the texture meanwhile.
	_canvas.set_meta(&"_reeve_texture", texture)
	_canvas.draw_set_transform_matrix(placing)
	_canvas.draw_texture_rect(texture, place, false)
	_canvas.draw_set_transform_matrix(Transform2D.IDENTITY)
