//! Getting called at the right points of a frame, without a node in the game's tree.
//!
//! The engine's order is: input; for each tick, physics callbacks, `physics_frame`,
//! `_physics_process` and the step; then `process_frame`, `_process`, timers, tweens, deferred
//! calls and `frame_pre_draw`. A timer of length 0 reaches the points that have no signal.

use super::clock::{self, Tick};
use crate::support::Weak;
use crate::time::physics_guard;
use godot::classes::node::ProcessMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, RenderingServer};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    OtherThread,
    Editor,
    Game,
}

struct Hooks {
    tree: Weak<SceneTree>,
    advance: Callable,
    end: Callable,
    draw: Callable,
    before_step: Callable,
    begun_frame: Cell<Option<u64>>,
    begun_tick: Cell<Option<u64>>,
}

thread_local! {
    static ROLE: Cell<Role> = const { Cell::new(Role::OtherThread) };
    static HOOKS: RefCell<Option<Rc<Hooks>>> = const { RefCell::new(None) };
}

/// Call on the main thread, when the library loads.
pub fn boot() {
    ROLE.set(if Engine::singleton().is_editor_hint() { Role::Editor } else { Role::Game });
    if in_game() {
        // There is no scene tree yet.
        callable(|| _ = start()).call_deferred(&[]);
    }
}

pub fn on_main_thread() -> bool {
    ROLE.get() != Role::OtherThread
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// On the main thread of a running game: the only place where Heft's shared state may be used.
pub fn in_game() -> bool {
    ROLE.get() == Role::Game
}

pub fn tree() -> Option<Gd<SceneTree>> {
    hooks()?.tree.get()
}

/// Whether the physics servers are reporting a step, when bodies must not be reconfigured.
pub fn in_physics_callback() -> bool {
    let engine = Engine::singleton();
    engine.is_in_physics_frame()
        && hooks().is_some_and(|hooks| hooks.begun_tick.get() != Some(engine.get_physics_frames()))
}

/// Makes sure that the frame is being followed, and returns [`in_game`].
pub fn start() -> bool {
    if !in_game() {
        return false;
    }
    if let Some(hooks) = hooks().or_else(connect)
        && Engine::singleton().is_in_physics_frame()
    {
        // A physics callback comes before our first hook, but is already inside the frame.
        hooks.begin_frame(None);
    }
    true
}

pub fn disconnect() {
    if let Some(hooks) = HOOKS.take() {
        RenderingServer::singleton().disconnect("frame_pre_draw", &hooks.draw);
    }
    ROLE.set(Role::OtherThread);
}

fn hooks() -> Option<Rc<Hooks>> {
    HOOKS.with_borrow(Clone::clone)
}

fn callable(action: impl Fn() + 'static) -> Callable {
    Callable::from_fn("Heft", move |_| action())
}

fn hook(action: fn(&Hooks, Gd<SceneTree>, Gd<Node>)) -> Callable {
    callable(move || {
        if let Some(hooks) = hooks()
            && let Some(tree) = hooks.tree.get()
            && let Some(root) = tree.get_root()
        {
            action(&hooks, tree, root.upcast());
        }
    })
}

fn connect() -> Option<Rc<Hooks>> {
    let mut tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
    // Deferred twice, to come after the deferred calls that the game made during the tick.
    let reassert = callable(physics_guard::reassert);
    let hooks = Rc::new(Hooks {
        tree: Weak::new(&tree),
        advance: hook(|hooks, tree, root| {
            tick(&tree, &root).inspect(super::advance);
            hooks.end.call_deferred(&[]);
        }),
        end: hook(|_, tree, root| _ = tick(&tree, &root).inspect(super::end)),
        draw: callable(super::draw),
        before_step: callable(move || reassert.call_deferred(&[])),
        begun_frame: Cell::new(None),
        begun_tick: Cell::new(None),
    });
    tree.connect("physics_frame", &hook(Hooks::physics_frame));
    tree.connect("process_frame", &hook(Hooks::process_frame));
    RenderingServer::singleton().connect("frame_pre_draw", &hooks.draw);
    HOOKS.set(Some(hooks.clone()));
    Some(hooks)
}

/// `None` while the editor's Game view has the game suspended.
fn tick(tree: &SceneTree, root: &Node) -> Option<Tick> {
    let paused = tree.is_paused();
    let suspended =
        !paused && !root.can_process() && root.get_process_mode() == ProcessMode::PAUSABLE;
    (!suspended).then(|| Tick {
        unscaled: clock::unscaled(),
        scaled_seconds: root.get_process_delta_time(),
        paused,
    })
}

impl Hooks {
    fn begin_frame(&self, process_delta: Option<f64>) {
        let index = Some(clock::index());
        if self.begun_frame.replace(index) != index {
            clock::unscaled();
            super::begin(process_delta);
        }
    }

    fn physics_frame(&self, mut tree: Gd<SceneTree>, root: Gd<Node>) {
        self.begun_tick.set(Some(Engine::singleton().get_physics_frames()));
        self.begin_frame(None);
        super::physics(root.get_physics_process_delta_time());
        if physics_guard::is_holding()
            && let Some(mut timer) = tree.create_timer_ex(0.0).process_in_physics(true).done()
        {
            timer.connect_flags("timeout", &self.before_step, ConnectFlags::DEFERRED);
        }
    }

    fn process_frame(&self, mut tree: Gd<SceneTree>, root: Gd<Node>) {
        self.begin_frame(Some(root.get_process_delta_time()));
        if let Some(mut timer) = tree.create_timer(0.0) {
            timer.connect("timeout", &self.advance);
        }
    }
}
