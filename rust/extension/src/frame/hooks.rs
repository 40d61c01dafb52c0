//! Getting called at the right points of a frame, without a node in the game's tree.
//!
//! The engine's order is: input; for each tick, physics callbacks, `physics_frame`,
//! `_physics_process` and the step; then `process_frame`, `_process`, timers, tweens, deferred
//! calls and `frame_pre_draw`. A timer of length 0 reaches the points that have no signal.

use super::clock::{self, Tick};
use super::{Feature, State};
use crate::support::tree::{Space, walk};
use crate::support::{Classed, Crossing, Weak, direct, name, role, state};
use godot::classes::node::ProcessMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, Os, ProjectSettings, RenderingServer, Window};
use godot::prelude::*;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Hooks {
    tree: Weak<SceneTree>,
    advance: Callable,
    end: Callable,
    draw: Callable,
    drawn: Callable,
    /// Whether the engine has drawn since the end of the last frame. Headless, it never does.
    has_drawn: Cell<bool>,
    begun_frame: Cell<Option<u64>>,
    begun_tick: Cell<Option<u64>>,
    has_processed: Cell<bool>,
}

/// Runs these features, in this order, from now on.
pub fn boot(features: &'static [Feature]) {
    if role::in_game() {
        state::<State>().features.set(features);
        // There is no scene tree yet.
        defer(|| {
            start();
            match tree().and_then(|tree| tree.get_root()) {
                // The first scene has entered the tree unheard.
                Some(root) => {
                    each_below(root.upcast(), |feature, node| {
                        (feature.crossed)(node, Crossing::Entered)
                    });
                    hook(Hooks::join_first_frame).call(&[]);
                }
                // Whatever began before the main loop was known can never be counted down.
                None => each(|feature| (feature.rescue)()),
            }
        });
    }
}

pub fn tree() -> Option<Gd<SceneTree>> {
    state::<State>().hooks.get()?.tree.get()
}

/// As [`tree`], but it finds the editor's tree too, and needs no hooks.
pub fn any_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// An effect that outlives its victim still ends when the current scene changes.
pub fn current_scene() -> Option<InstanceId> {
    Some(state::<State>().hooks.get()?.tree.current_scene()??.id())
}

/// Physics on a thread of its own answers only during a tick.
pub fn can_ask_physics(space: Space) -> bool {
    let setting =
        space.pick("physics/2d/run_on_separate_thread", "physics/3d/run_on_separate_thread");
    !ProjectSettings::singleton().get_setting_with_override(setting).booleanize()
        || Engine::singleton().is_in_physics_frame()
}

pub fn is_interpolating() -> bool {
    let is_on = |hooks: &Hooks| {
        hooks.tree.peek().is_some_and(|tree| tree.is_physics_interpolation_enabled())
    };
    state::<State>().hooks.get().is_some_and(is_on)
}

/// Whether the game runs a MainLoop of its own, which has no frames for us to follow.
pub fn has_other_main_loop() -> bool {
    state::<State>().hooks.get().is_none()
        && Engine::singleton().get_main_loop().is_some_and(|main_loop| !main_loop.is::<SceneTree>())
}

/// Whether the physics servers are reporting a step, when bodies must not be reconfigured.
pub fn in_physics_callback() -> bool {
    let engine = Engine::singleton();
    let is_early = |hooks: &Hooks| hooks.begun_tick.get() != Some(engine.get_physics_frames());
    engine.is_in_physics_frame() && state::<State>().hooks.get().is_some_and(is_early)
}

/// Makes sure that the frame is being followed, and returns [`role::in_game`].
pub fn start() -> bool {
    if !role::in_game() {
        return false;
    }
    let state = state::<State>();
    state.connect();
    if let Some(hooks) = state.hooks.get()
        && (direct::engine().in_physics_frame() == Some(true) || hooks.is_late_for_first_frame())
    {
        // The caller comes before our first hook, but is already inside the frame.
        hooks.begin_frame(None);
    }
    true
}

/// Runs these features in the editor, until [`end_preview`].
#[cfg(not(target_family = "wasm"))]
pub fn begin_preview(features: &'static [Feature]) {
    let state = state::<State>();
    state.features.set(features);
    state.connect();
    role::set_previewing(true);
}

/// Has every feature let go of the scene, whose changes go unheard from now on.
#[cfg(not(target_family = "wasm"))]
pub fn end_preview() {
    each(|feature| (feature.reset)());
    // One draw takes the effects off, and the next finds nothing left to remember.
    for _ in 0..2 {
        draw();
        drawn();
    }
    role::set_previewing(false);
}

/// Runs `action` after this tick's `_physics_process` calls, and before its Tweens.
pub fn before_physics_tweens(action: fn()) {
    on_physics_timer(&callable(action), false);
}

/// Runs `action` after everything else in this physics tick and just before its step.
pub fn before_step(action: fn()) {
    // An engine that was built without navigation makes no deferred calls between its timers and the step.
    let has = |server| Engine::singleton().has_singleton(&name(server));
    if has("NavigationServer2D") || has("NavigationServer3D") {
        // Deferred twice, to come after the deferred calls that the game made during the tick.
        on_physics_timer(&callable(move || defer(action)), true);
    } else {
        before_physics_tweens(action);
    }
}

fn on_physics_timer(action: &Callable, is_deferred: bool) {
    if let Some(mut tree) = tree()
        && let Some(mut timer) = tree.create_timer_ex(0.0).process_in_physics(true).done()
    {
        if is_deferred {
            timer.connect_flags("timeout", action, ConnectFlags::DEFERRED);
        } else {
            timer.connect("timeout", action);
        }
    }
}

/// Runs `action` once, when the tree next says that it has changed.
pub fn after_tree_change(action: fn()) {
    if let Some(mut tree) = tree() {
        tree.connect_flags("tree_changed", &callable(action), ConnectFlags::ONE_SHOT);
    }
}

/// Runs `action` with the engine's deferred calls.
pub fn defer(action: impl Fn() + 'static) {
    callable(action).call_deferred(&[]);
}

/// Runs one step of every feature. A panic in one is logged, and stops no other.
pub fn each(step: impl Fn(&Feature)) {
    let survives = |action: &dyn Fn()| catch_unwind(AssertUnwindSafe(action)).is_ok();
    for feature in state::<State>().features.get() {
        let run = || {
            #[cfg(debug_assertions)]
            super::fault::panic_if_broken(feature.name);
            step(feature);
        };
        if !survives(&run) {
            godot_error!(
                "Heft: a step of {} failed. Please report this, with the message above.",
                feature.name
            );
            survives(&feature.rescue);
        }
    }
}

/// Runs one step of every feature on `root` and each of its descendants.
pub fn each_below(root: Gd<Node>, step: fn(&Feature, &Gd<Node>)) {
    let mut nodes = Vec::new();
    walk(root, |node| {
        nodes.push(Weak::new(node));
        true
    });
    // A step can run the game's code, which may free any of the nodes.
    each(|feature| {
        for node in nodes.iter().filter_map(Weak::get) {
            step(feature, &node);
        }
    });
}

fn draw() {
    if let Some(hooks) = state::<State>().hooks.get() {
        hooks.has_drawn.set(true);
    }
    each(|feature| (feature.draw)());
}

fn drawn() {
    each(|feature| (feature.drawn)());
}

fn on_node(crossing: Crossing) -> Callable {
    Callable::from_fn("Heft", move |arguments| {
        if role::follows_frames()
            && let Some(node) = arguments.first().and_then(|node| node.try_to().ok())
        {
            each(|feature| (feature.crossed)(&node, crossing));
        }
    })
}

fn callable(action: impl Fn() + 'static) -> Callable {
    Callable::from_fn("Heft", move |_| {
        if role::follows_frames() {
            action();
        }
    })
}

fn hook(action: fn(&Hooks, Gd<SceneTree>, Gd<Node>)) -> Callable {
    callable(move || {
        if let Some(hooks) = state::<State>().hooks.get()
            && let Some(tree) = hooks.tree.get()
            && let Some(root) = tree.get_root()
        {
            action(hooks, tree, root.upcast());
        }
    })
}

fn connect() -> Option<Hooks> {
    let mut tree = any_tree()?;
    let hooks = Hooks {
        tree: Weak::new(&tree),
        advance: hook(Hooks::advance),
        end: hook(Hooks::end),
        draw: callable(draw),
        drawn: callable(drawn),
        has_drawn: Cell::new(false),
        begun_frame: Cell::new(None),
        begun_tick: Cell::new(None),
        has_processed: Cell::new(false),
    };
    role::connect(&mut tree, "physics_frame", &hook(Hooks::physics_frame));
    role::connect(&mut tree, "process_frame", &hook(Hooks::process_frame));
    role::connect(&mut tree, "node_added", &on_node(Crossing::Entered));
    role::connect(&mut tree, "node_removed", &on_node(Crossing::Left));
    role::connect(&mut RenderingServer::singleton(), "frame_pre_draw", &hooks.draw);
    role::connect(&mut RenderingServer::singleton(), "frame_post_draw", &hooks.drawn);
    Some(hooks)
}

/// The physics tick that is beginning, with its own steps in place of the frame's.
pub fn physics_tick() -> Option<Tick> {
    let (tree, ticks_per_second) = (tree()?, Engine::singleton().get_physics_ticks_per_second());
    let root = tree.get_root()?;
    let mut tick = tick(&tree, &root)?;
    tick.scaled_seconds = root.get_physics_process_delta_time();
    tick.unscaled.seconds = f64::from(ticks_per_second).recip();
    Some(tick)
}

/// `None` while the editor's Game view has the game suspended.
fn tick(tree: &SceneTree, root: &Node) -> Option<Tick> {
    let paused = tree.is_paused();
    let suspended =
        !paused && !root.can_process() && root.get_process_mode() == ProcessMode::PAUSABLE;
    // A freeze at scale 0 leaves scripts a trace of time to divide by, which no effect needs.
    let scaled_seconds = root.get_process_delta_time();
    (!suspended).then(|| Tick {
        unscaled: clock::unscaled(),
        scaled_seconds: if scaled_seconds < 1e-10 { 0.0 } else { scaled_seconds },
        paused,
    })
}

impl State {
    fn connect(&self) {
        if self.hooks.get().is_none()
            && let Some(hooks) = connect()
        {
            _ = self.hooks.set(hooks);
        }
    }
}

impl Hooks {
    fn begin_frame(&self, process_delta: Option<f64>) {
        let index = Some(clock::index());
        if self.begun_frame.replace(index) != index {
            clock::unscaled();
            each(|feature| (feature.begin)(process_delta));
        }
    }

    fn physics_frame(&self, _tree: Gd<SceneTree>, root: Gd<Node>) {
        self.begun_tick.set(Some(Engine::singleton().get_physics_frames()));
        self.begin_frame(None);
        let seconds = root.get_physics_process_delta_time();
        each(|feature| (feature.physics)(seconds));
    }

    fn process_frame(&self, mut tree: Gd<SceneTree>, root: Gd<Node>) {
        let seconds = root.get_process_delta_time();
        self.has_processed.set(true);
        self.begin_frame(Some(seconds));
        each(|feature| (feature.process)(seconds));
        if let Some(mut timer) = tree.create_timer(0.0) {
            role::connect(&mut timer, "timeout", &self.advance);
        }
    }

    /// If the first frame has no physics tick, its first deferred call comes after `process_frame`.
    fn is_late_for_first_frame(&self) -> bool {
        let has_step = |root: Gd<Window>| root.get_process_delta_time() > 0.0;
        !self.has_processed.get()
            && self.tree.get().and_then(|tree| tree.get_root()).is_some_and(has_step)
    }

    fn join_first_frame(&self, tree: Gd<SceneTree>, root: Gd<Node>) {
        if self.is_late_for_first_frame() {
            self.process_frame(tree, root);
        }
    }

    fn advance(&self, tree: Gd<SceneTree>, root: Gd<Node>) {
        if let Some(tick) = tick(&tree, &root) {
            each(|feature| (feature.advance)(&tick));
        }
        self.end.call_deferred(&[]);
    }

    fn end(&self, tree: Gd<SceneTree>, root: Gd<Node>) {
        if let Some(tick) = tick(&tree, &root) {
            each(|feature| (feature.end)(&tick));
        }
        // Low-processor mode draws only if something was sent to the renderer by now. And while
        // nothing is drawn, effects that have ended still have to be taken off.
        if !self.has_drawn.take() || Os::singleton().is_in_low_processor_usage_mode() {
            each(|feature| (feature.draw)());
            drawn();
        }
    }
}

impl Drop for Hooks {
    fn drop(&mut self) {
        RenderingServer::singleton().disconnect("frame_pre_draw", &self.draw);
        RenderingServer::singleton().disconnect("frame_post_draw", &self.drawn);
    }
}
