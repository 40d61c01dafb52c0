extends HeftEffect
## An effect of the game's own: the victim spins round once.


func _start(hit: HeftHit) -> void:
	hit.state.turned = 0.0


func _update(hit: HeftHit, progress: float) -> void:
	var turn: float = TAU * progress - hit.state.turned
	hit.victim.call("rotate_y" if hit.victim is Node3D else "rotate", turn)
	hit.state.turned = TAU * progress
