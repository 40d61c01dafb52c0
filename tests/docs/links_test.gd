extends "res://tests/support/suite.gd"
## The files that the manual points to.


# needs: sources
func test_every_link_leads_somewhere():
	var link = RegEx.create_from_string("\\]\\(((?!https?:)[^)#]*)#?([^)]*)\\)")
	var pages = Array(DirAccess.get_files_at("res://docs")).map(func(file): return "docs/" + file)
	for page in (
		pages.filter(func(file): return file.ends_with(".md")) + ["README.md", "CHANGELOG.md"]
	):
		var path = "res://" + page
		for found in link.search_all(FileAccess.get_file_as_string(path)):
			var target = (
				path.get_base_dir().path_join(found.strings[1]) if found.strings[1] else path
			)
			check(FileAccess.file_exists(target), "%s in %s" % [found.strings[0], path])
			if found.strings[2]:
				var heading = "# %s\n" % found.strings[2].replace("-", " ")
				var text = FileAccess.get_file_as_string(target).to_lower().replace("-", " ")
				check(heading in text.replace(",", ""), "%s in %s" % [found.strings[0], path])


# needs: sources
func test_the_icon_suits_the_asset_library():
	var icon = Image.new()
	icon.load_png_from_buffer(FileAccess.get_file_as_bytes("res://docs/pictures/icon.png"))
	check(icon.get_width() == icon.get_height() and icon.get_width() >= 128)
