extends SceneTree
## Writes each class's F1 help into the folder named after `--`, for `cargo xtask reference`.


func _initialize():
	for xml in ClassDB.class_call_static("HeftTestFault", "help"):
		var title = xml.get_slice('<class name="', 1).get_slice('"', 0)
		var path = OS.get_cmdline_user_args()[0].path_join(title + ".xml")
		FileAccess.open(path, FileAccess.WRITE).store_string(xml)
	# The engine's help has no defaults for a singleton.
	Heft.reset_comfort()
	for property in ClassDB.class_get_property_list("Heft", true):
		if property.type != TYPE_OBJECT:
			print("Heft.%s=%s" % [property.name, var_to_str(Heft.get(property.name))])
	quit()
