extends RefCounted
## A hit as a game would write it without Heft, with the durations of heavy.tres.


static func flash_and_squash(victim: CharacterBody2D) -> void:
	var art: Node2D = victim.get_child(1)
	art.modulate = Color(9, 9, 9)
	art.scale = Vector2(1.35, 0.65)
	victim.create_tween().tween_property(art, ^"modulate", Color.WHITE, 0.13)
	var spring := victim.create_tween().set_trans(Tween.TRANS_ELASTIC)
	spring.tween_property(art, ^"scale", Vector2.ONE, 0.35)


static func hit(victim: CharacterBody2D, camera: Camera2D) -> void:
	flash_and_squash(victim)
	var slide := func(step: float) -> void: victim.move_and_collide(Vector2(step, 0))
	victim.create_tween().tween_method(slide, 0.1, 0.0, 0.22)
	# As with Heft, a crowd that is hit together shakes the camera once.
	if victim.get_index() == 1:
		var jolt := func(size: float) -> void: camera.offset = Vector2(randf(), randf()) * size
		camera.create_tween().tween_method(jolt, 20.0, 0.0, 0.5)


## The least that a game could write: one Tween, with no easing.
static func flash_and_squash_in_one(victim: CharacterBody2D) -> void:
	var art: Node2D = victim.get_child(1)
	art.modulate = Color(9, 9, 9)
	art.scale = Vector2(1.35, 0.65)
	var tween := victim.create_tween().set_parallel()
	tween.tween_property(art, ^"modulate", Color.WHITE, 0.13)
	tween.tween_property(art, ^"scale", Vector2.ONE, 0.35)
