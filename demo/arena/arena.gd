extends Node
## A hero among enemies. The 2D and the 3D scene share this script, as they share Heft's calls.

var _swing: Tween

@onready var hero: Node = $Hero
@onready var enemies: Array[Node] = $Enemies.get_children()
@onready var shake: Node = $Camera/Shake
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
