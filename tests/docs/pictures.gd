extends SceneTree
## Takes the pictures of the tutorial and the recipes, by running their code.

const Tutorial = preload("res://tests/docs/tutorial.gd")
const FOLDER = "res://docs/pictures"
const SLIME = preload("res://demo/arena/enemy_2d.tscn")
const PREAMBLE = """extends Node2D
var player: Node
var enemy: Node
var card: Node
func run() -> void:"""
## By picture, its scene of the demo, and how many frames after the code it is taken.
const STAGES = {
	"kill": ["arena/arena_2d", 20],
	"gun": ["range", 1],
	"horde": ["arena/arena_2d", 6],
	"card-game": ["arena/arena_2d", 5],
	"parry": ["arena/arena_2d", 1],
	"bullet-time": ["arena/arena_2d", 16],
	"bridge": ["bridge_side", 70],
}


func _initialize():
	await process_frame
	Heft.reset_comfort()
	var options = ["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy"]
	Tutorial.follow(options, ProjectSettings.globalize_path(FOLDER))
	for recipe in FileAccess.get_file_as_string("res://docs/recipes.md").split("\n## ").slice(1):
		var title = recipe.get_slice("(pictures/", 1).get_slice(".", 0)
		await _take(title, recipe.get_slice("```gdscript", 1).get_slice("```", 0))
	quit()


func _take(title, code):
	var stage = load("res://demo/%s.tscn" % STAGES[title][0]).instantiate()
	root.add_child(stage)
	var script = GDScript.new()
	script.source_code = PREAMBLE + code.indent("\t")
	script.reload()
	var recipe = script.new()
	stage.add_child(recipe)
	_cast(title, stage, recipe)
	RenderingServer.render_loop_enabled = false
	await _frames(60)
	RenderingServer.render_loop_enabled = true
	await _frames(3)
	recipe.run()
	for frame in STAGES[title][1]:
		if title == "bullet-time":
			recipe.player.position.x += 12.0
		await process_frame
	await RenderingServer.frame_post_draw
	var picture = root.get_texture().get_image()
	picture.resize(540, 304, Image.INTERPOLATE_LANCZOS)
	picture.save_webp(FOLDER.path_join(title + ".webp"), true, 0.85)
	stage.free()
	Heft.release()


## Gives the recipe the nodes that it names.
func _cast(title, stage, recipe):
	if stage.has_node("Hud"):
		stage.get_node("Hud").hide()
	if title == "gun":
		stage.next_gun()
		recipe.player = stage.get_node("Camera")
		recipe.enemy = stage.find_children("", "CharacterBody3D")[0]
	elif title == "bridge":
		for part in ["Bridge2D", "Crate", "UpperCrate"]:
			stage.get_node(part).free()
		recipe.position.y = 40.0
		recipe.child_entered_tree.connect(
			func(_bridge): stage.get_node("Player").position = Vector2(-40, 0)
		)
	else:
		recipe.player = stage.hero
		recipe.enemy = stage.enemies[0]
		for bystander in stage.enemies.slice(1):
			bystander.free()
		stage.hero.position.x = -170.0 if title == "bullet-time" else 0.0
		stage.get_node("Camera").zoom = Vector2(1.6, 1.6)
		stage.get_node("Camera").position = Vector2(50, 0)
	if title == "horde":
		for at in 14:
			var slime = SLIME.instantiate()
			slime.distance = 70.0 + 26.0 * (at / 2)
			slime.position = Vector2(slime.distance * (1 - at % 2 * 2), 100)
			slime.scale = Vector2(0.6, 0.6)
			slime.add_to_group("enemies")
			stage.add_child(slime)
		stage.get_node("Enemies").free()
	elif title == "card-game":
		recipe.card = _deal(stage)


## A row of cards in place of the fighters. Returns the middle one.
func _deal(stage):
	for part in ["Hero", "Enemies", "Machine"]:
		stage.get_node(part).hide()
	var row = HBoxContainer.new()
	row.position = Vector2(-150, -70)
	row.add_theme_constant_override("separation", 20)
	stage.add_child(row)
	for art in ["hero", "slime", "crate"]:
		var card = PanelContainer.new()
		card.custom_minimum_size = Vector2(120, 160)
		var picture = TextureRect.new()
		picture.texture = load("res://demo/art/%s.svg" % art)
		picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
		card.add_child(picture)
		row.add_child(card)
	return row.get_child(1)


func _frames(count):
	for frame in count:
		await process_frame
