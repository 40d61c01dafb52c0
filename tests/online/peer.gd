extends SceneTree
## One of online_test.gd's two games. Its argument is the server's port, or 0 to be the server.
## Each plays an impact on both players, and prints what became of them and of the time scale.

const HEAVY = preload("res://addons/heft/presets/heavy.tres")

var _lowest_scale = 0.0


func _initialize():
	await process_frame
	var port = OS.get_cmdline_user_args()[0].to_int()
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if port == 0:
		peer.create_server(0)
		print("port ", peer.host.get_local_port())
	else:
		peer.create_client("127.0.0.1", port)
	print("before: ", Heft.cosmetic_only)
	get_multiplayer().multiplayer_peer = peer
	create_timer(60.0, true, false, true).timeout.connect(quit.bind(1))
	var other = await get_multiplayer().peer_connected
	var players = [get_multiplayer().get_unique_id(), other].map(_player)
	print("online: ", await _play(players))
	Heft.cosmetic_only = true
	print("set on: ", await _play(players))
	Heft.cosmetic_only = false
	print("set off: ", await _play(players))
	# The other side may be a little behind, and must not find itself offline.
	await create_timer(1.0).timeout
	quit()


func _process(_delta):
	_lowest_scale = minf(_lowest_scale, Engine.time_scale)


func _player(id):
	var player = CharacterBody2D.new()
	player.set_multiplayer_authority(id)
	root.add_child(player)
	return player


## Whether time was slowed, and whether its own player and the other's were held and moved.
func _play(players):
	_lowest_scale = 1.0
	for player in players:
		player.position = Vector2.ZERO
		HEAVY.play_from(player, Vector2.LEFT)
		Heft.hold(player, 0.05)
	Heft.slow_motion(0.5, 0.05, 0.0)
	var held = players.map(func(player): return not player.can_process())
	await create_timer(0.5).timeout
	return [_lowest_scale < 1.0, held, players.map(func(player): return player.position.x > 1.0)]
