extends RefCounted
## One direction from the keyboard, a gamepad, or a held mouse button or finger.


static func direction(player: Node2D) -> Vector2:
	var on_button: bool = player.get_viewport().gui_get_hovered_control() is Button
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and not on_button:
		return ((player.get_global_mouse_position() - player.global_position) / 16.0).limit_length()
	return Input.get_vector(&"left", &"right", &"up", &"down")
