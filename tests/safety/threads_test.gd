# run: fps=60
# run: fps=60 export
extends "res://tests/support/bridges.gd"
## Other threads: reads are true, writes work or are refused, and a level may be freed on one.


# needs: threads
func test_reads_of_heft_are_true():
	var values = {
		time_scale = 0.5,
		max_freeze_duration = 0.75,
		hit_stop_budget = 0.3,
		shake_strength = 0.0,
		freeze_strength = 0.9,
		flash_strength = 0.2,
		rumble_strength = 0.1,
		max_flash_rate = 7.0,
		number_strength = 0.6,
		number_rise = 1.0,
		number_life = 3.0,
		number_scatter = 0.5,
		number_sum_time = 0.4,
		number_depth_test = true,
		cosmetic_only = false,
		number_style = LabelSettings.new()
	}
	equal(values.size(), ClassDB.class_get_property_list("Heft", true).size())
	add(Heft, values, null).freeze(0.5)
	equal(_on_a_thread(func(): return values.keys().map(Heft.get)), values.values())
	equal(_on_a_thread(Heft.is_frozen), true)
	Heft.release()
	equal(_on_a_thread(Heft.is_frozen), false)


# needs: threads
func test_a_write_to_the_running_game_is_refused():
	var shake = shaker()
	var writes = [
		[Heft, "max_freeze_duration", 0.1],
		[Heft, "shake_strength", 0.1],
		[shake, "trauma", 0.8],
		[add(ShakeEmitter2D.new()), "continuous", true],
		[add(Bridge2D.new()), "plank_count", 4]
	]
	for write in writes:
		var before = write[0].get(write[1])
		expect_message("%s is being set from another thread*set_deferred" % write[1])
		_on_a_thread(Callable(write[0], "set_" + write[1]).bind(write[2]))
		equal(write[0].get(write[1]), before)
	_on_a_thread(shake.set_deferred.bind("trauma", 0.8))
	await frames(2)
	check(shake.camera.offset != Vector2.ZERO)


# needs: threads
func test_a_thread_group_may_move_a_rider_and_a_plank():
	var plank = column(1, {position = Vector2(900, 0)})[0]
	var rider = rider_at(Vector2(-900, 0))
	for node in [rider, plank]:
		await frames(20)
		var mover = each(func(_delta): node.position.x = 0.0)
		mover.reparent(node)
		node.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
		await frames(2)
		mover.free()
		node.process_thread_group = PROCESS_THREAD_GROUP_INHERIT
	await frames(20)
	check(plank.sink > 0.0)


# needs: threads
func test_a_busy_level_may_be_freed_on_a_worker_once_it_has_left_the_tree():
	for wait in [0, 0, 0, 1, 3]:
		var level = add(Node2D.new())
		crossing({}, level)
		crossing({position = Vector2(0, 900)}, level).cut(3)
		column(4, {}, level)[1].set_load(1.0)
		var body = player(Vector2(100, -1), false, level)
		sprite(Color.RED, {}, rider_at(Vector2.ZERO, {}, body))
		rider_at(Vector2(9000, 0), {}, level)
		shaker(false, {sustain = 1.0}, level)
		add(ShakeEmitter2D.new(), {continuous = true}, level)
		await frames(20)
		var crate = boxed(RigidBody2D.new(), Vector2.ONE, {}, level)
		for victim in [body, crate, cube(Color.RED, {}, level)]:
			add(HeftImpact.new(), {stop_mode = 2}, null).play_from(victim, victim.position * 2)
		await frames(2)
		add(HitStop.new(), {}, level).freeze(0.4)
		remove_child(level)
		await frames(wait)
		# The frames go on meanwhile.
		var task = WorkerThreadPool.add_task(func(): level.free())
		while not WorkerThreadPool.is_task_completed(task):
			await frames(1)
		WorkerThreadPool.wait_for_task_completion(task)
		await frames(3)
		equal([is_instance_valid(body), time_scale()], [false, 1.0])


# needs: threads
func test_workers_may_copy_and_set_a_resource_while_it_plays():
	var shake = preset("shakes/bump").duplicate(true)
	var impact = bare_impact({shake = shake, effects = [HeftNudge.new()]})
	var shared = {impact: "trauma", shake: "attack", shake.layers[0]: "zoom"}
	shared[impact.effects[0]] = "duration"
	var work = func():
		for turn in 300:
			for resource in shared:
				resource.set(shared[resource], resource.duplicate().get(shared[resource]) + 1e-4)
	var workers = [Thread.new(), Thread.new()]
	for worker in workers:
		worker.start(work)
	var victim = add(Node2D.new())
	while workers.any(func(worker): return worker.is_alive()):
		impact.play(victim)
		Heft.clear(victim)
	for worker in workers:
		worker.wait_to_finish()
	between(impact.trauma, 1e-4, 0.061)


func _on_a_thread(action):
	var thread = Thread.new()
	thread.start(action)
	return thread.wait_to_finish()
