extends Node
## For preview_test.gd: hits itself over and over, and writes down the trauma of the latest hit.

@onready var impact = load("res://live.tres")


func _process(_delta):
	$Camera3D/Shake.stop()
	impact.play($Camera3D)
	FileAccess.open("res://live.txt", FileAccess.WRITE).store_string(str($Camera3D/Shake.trauma))
