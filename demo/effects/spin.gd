extends HeftEffect
## An effect of the game's own: the victim spins round once.


func _start(hit: HeftHit) -> void:
	hit.state.turned = 0.0


func _update(hit: HeftHit, progress: float) -> void:
	hit.victim.rotate_y(TAU * progress - hit.state.turned)
	hit.state.turned = TAU * progress
