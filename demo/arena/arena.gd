extends Node
## A hero among enemies. The 2D and the 3D scene share this script, as they share Heft's calls.

const CLANG: AudioStream = preload("res://addons/heft/sounds/clang.wav")

var _swing: Tween

@onready var hero: Node = $Hero
@onready var enemies: Array[Node] = $Enemies.get_children()
@onready var shake: Node = $Camera/Shake
@onready var hit_stop: HitStop = $HitStop
@onready var machine: Node = $Machine
@onready var emitter: Node = $Machine/Emitter


func is_3d() -> bool:
	return hero is Node3D


## Turns the hero to the nearest enemy, swings the sword, and returns that enemy.
func swing() -> Node:
	enemies.sort_custom(
		func(a: Node, b: Node) -> bool:
			return a.position.distance_to(hero.position) < b.position.distance_to(hero.position)
	)
	var enemy: Node = enemies[0]
	if is_3d():
		hero.look_at(Vector3(enemy.position.x, 0, enemy.position.z))
	else:
		hero.scale.x = 1.0 if enemy.position.x > 0.0 else -1.0
	var angle: NodePath = ^"rotation:x" if is_3d() else ^"rotation"
	$Hero/Sword.set_indexed(angle, 0.0)
	if _swing:
		_swing.kill()
	_swing = create_tween()
	_swing.tween_property($Hero/Sword, angle, 1.1 if is_3d() else -1.1, 0.2).set_delay(0.05)
	return enemy


## The enemy is simply freed, and another walks in.
func replace(enemy: Node) -> void:
	var next: Node = load(enemy.scene_file_path).instantiate()
	next.position = enemy.position
	next.position.x = signf(enemy.position.x) * (7.0 if is_3d() else 380.0)
	enemy.add_sibling(next)
	enemies[enemies.find(enemy)] = next
	enemy.queue_free()


## Moves the hero aside and back, and returns the way that it goes.
func dash() -> Variant:
	var way: Variant = Vector3(0, 0, 2) if is_3d() else Vector2(-90, 0)
	var tween: Tween = hero.create_tween()
	tween.tween_property(hero, ^"position", way, 0.25).as_relative()
	tween.tween_property(hero, ^"position", -way, 0.5).as_relative().set_delay(0.3)
	return way


func scatter() -> void:
	for enemy: Node in enemies:
		var away: Variant = (enemy.position - hero.position).normalized()
		Heft.knock(enemy, away * (2.0 if is_3d() else 120.0))


## The hero's sword rings a few times.
func ring() -> void:
	var bell := AudioStreamPlayer.new()
	bell.stream = CLANG
	add_child(bell)
	var tween: Tween = bell.create_tween().set_loops(6)
	tween.tween_callback(bell.play)
	tween.tween_interval(0.4)
	tween.finished.connect(bell.queue_free)
