extends SceneTree
## Runs every test in the scripts whose names end in "_test.gd".

const Suite := preload("suite.gd")

var passed := 0
var failed := 0


func _initialize() -> void:
	await process_frame
	for file: String in DirAccess.get_files_at("res://tests"):
		if file.ends_with("_test.gd"):
			await run_script(ResourceLoader.load("res://tests/" + file) as GDScript)
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed else 0)


func run_script(script: GDScript) -> void:
	for method: Dictionary in script.get_script_method_list():
		var test: String = method.name
		if test.begins_with("test_"):
			await run_test(script, test)


func run_test(script: GDScript, test: String) -> void:
	var suite: Suite = script.new()
	root.add_child(suite)
	await suite.call(test)
	if suite.checks > 0 and suite.faults.is_empty():
		passed += 1
	else:
		failed += 1
		print("FAILED %s: %s" % [test, "; ".join(suite.faults.slice(0, 5))])
	suite.queue_free()
	await process_frame
