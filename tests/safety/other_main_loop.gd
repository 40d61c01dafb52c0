extends MainLoop
## For stranding_test.gd.

var frames = 0


func _init():
	Heft.freeze(0.05)


func _process(_delta):
	frames += 1
	if frames == 5:
		Heft.freeze(0.05)
	if frames == 10:
		print("at the end: %s %s" % [Engine.time_scale, Heft.is_frozen()])
	return frames == 10
