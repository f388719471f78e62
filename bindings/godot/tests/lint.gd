extends SceneTree
## Has Godot compile every script but the manual's, with its warnings as errors.

const WARNINGS := "debug/gdscript/warnings/"
# `:=` is a static type too, and most of Godot's own methods return something that is seldom wanted.
const ALLOWED := ["inferred_declaration", "return_value_discarded"]
const ERROR := 2


func _initialize() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var key: String = property.name
		if key.begins_with(WARNINGS) and property.type == TYPE_INT and key.get_file() not in ALLOWED:
			ProjectSettings.set_setting(key, ERROR)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	await process_frame  # GDScript hears of new settings at the end of a frame.
	await process_frame
	var checked := 0
	for folder: String in ["res://", "res://addons/reeve", "res://tests"]:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd" and file != "lint.gd":
				ResourceLoader.load(folder.path_join(file), "", ResourceLoader.CACHE_MODE_IGNORE)
				checked += 1
	print("Checked %d scripts." % checked)
	quit()
