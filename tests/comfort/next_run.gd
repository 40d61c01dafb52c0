extends SceneTree
## Prints the strengths that a new run of the game starts with.


func _initialize():
	print([Heft.shake_strength, Heft.freeze_strength, Heft.flash_strength, Heft.rumble_strength])
	quit()
