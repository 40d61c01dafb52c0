//! The parts that are playing, by victim.

use super::stand_in::StandIn;
use super::{Cue, Hit, Overlap, Part, stand_in};
use crate::frame::pause::Owner;
use crate::frame::{self, Feature, Tick};
use crate::support::{Crossing, IdMap, Subject, Weak, state};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub const FEATURE: Feature = Feature {
    name: "effect",
    // The engine may have skipped the last draw, as it does once the window is minimised.
    begin: |_| each_running(|part, hit| part.drawn(hit)),
    advance,
    end: |_| {
        handle_departures();
        each_running(|part, hit| part.before_draw(hit));
    },
    draw: || {
        each_running(|part, hit| part.draw(hit));
        state::<Victims>()
            .0
            .borrow()
            .values()
            .flat_map(|victim| &victim.stand_in)
            .for_each(StandIn::draw);
    },
    drawn: || each_running(|part, hit| part.drawn(hit)),
    crossed,
    clear,
    reset,
    rescue: reset,
    ..Feature::NONE
};

/// Sums of frames must not miss the end by rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Default)]
struct Victims(RefCell<IdMap<Victim>>);

/// The victims that have left the tree in this frame, and how many plays there are in all.
#[derive(Default)]
struct Notes {
    departed: RefCell<Vec<(InstanceId, Option<StandIn>)>>,
    plays: Rc<()>,
}

struct Victim {
    subject: Subject,
    plays: Vec<Rc<Play>>,
    /// For how much longer the figure is to stay if the victim goes.
    linger_seconds: f64,
    /// The current scene at the time of the hit. The engine forgets it just before the scene leaves.
    scene: Option<InstanceId>,
    /// Set if this victim is itself the stand-in of a victim that has gone.
    stand_in: Option<StandIn>,
}

struct Play {
    hit: RefCell<Rc<Hit>>,
    /// Borrowed for as long as the part runs the game's code.
    part: RefCell<Box<dyn Part>>,
    outlives_victim: bool,
    overlap: Option<Overlap>,
    delay: f64,
    duration: f64,
    /// `None` in the frame of the hit, which does not count.
    age: Cell<Option<f64>>,
    stage: Cell<Stage>,
    _counted: Rc<()>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Running,
    /// The part was ended from within one of its own calls, and finishes when that call returns.
    Ending,
    Over,
}

pub fn linger(hit: &Hit, seconds: f64) {
    edit(hit, |victim| victim.linger_seconds = victim.linger_seconds.max(seconds));
}

pub fn start(hit: &Hit, Cue { delay, duration, mut part }: Cue) {
    let Some(duration) = duration else { return part.start(hit) };
    let overlap = part.overlap();
    let is_rival = |play: &&Rc<Play>| {
        let art = |hit: &Hit| hit.options.art.as_ref().map(Weak::id);
        overlap.is_some()
            && play.overlap == overlap
            && play.stage.get() != Stage::Over
            && art(&play.hit.borrow()) == art(hit)
    };
    let rival = state::<Victims>()
        .0
        .borrow()
        .get(&hit.victim.id())
        .and_then(|victim| victim.plays.iter().find(is_rival).cloned());
    if let Some(rival) = rival {
        let left = 1.0 - (rival.age.get().unwrap_or(0.0) - rival.delay).max(0.0) / rival.duration;
        if matches!(overlap, Some(Overlap::First(_)))
            || rival.hit.borrow().options.strength * left > hit.options.strength
        {
            return;
        }
        rival.end();
    }
    let play = Rc::new(Play {
        hit: RefCell::new(Rc::new(hit.clone())),
        outlives_victim: part.outlives_victim(),
        overlap,
        part: RefCell::new(part),
        delay,
        duration,
        age: Cell::new(None),
        stage: Cell::new(Stage::Waiting),
        _counted: state::<Notes>().plays.clone(),
    });
    if edit(hit, |victim| victim.plays.push(play.clone())) {
        play.show();
    }
}

/// Says false if the victim has gone already, and nothing stands in for it.
fn edit(hit: &Hit, change: impl FnOnce(&mut Victim)) -> bool {
    let (victims, id) = (state::<Victims>(), hit.victim.id());
    let mut victims = victims.0.borrow_mut();
    if let Some(node) = hit.victim.peek().filter(|node| node.is_inside_tree()) {
        let new = || Victim {
            subject: Subject::new(node),
            plays: Vec::new(),
            linger_seconds: 0.0,
            scene: frame::current_scene(),
            stand_in: None,
        };
        victims.entry(id).or_insert_with(new);
    }
    victims.get_mut(&id).map(change).is_some()
}

fn advance(tick: &Tick) {
    handle_departures();
    let (state, mut due) = (state::<Victims>(), Vec::new());
    for victim in state.0.borrow_mut().values_mut() {
        let waits = |node| tick.waits(Owner::Node(node));
        // A stand-in with no effects to wait for goes with its flash, which a pause does not keep.
        if victim.plays.is_empty() || !victim.subject.peek().is_some_and(waits) {
            victim.linger_seconds -= tick.unscaled.seconds;
            due.extend(victim.plays.iter().cloned());
        }
    }
    for play in due {
        play.age.set(Some(play.age.get().map_or(0.0, |age| age + tick.unscaled.seconds)));
        if play.age.get() > Some(0.0) {
            play.show();
        }
    }
    // Dropping a play can run the game's code, so that waits until nothing is borrowed.
    let mut over = Vec::new();
    let is_idle = |_: &InstanceId, victim: &mut Victim| {
        over.extend(victim.plays.extract_if(.., |play| play.stage.get() == Stage::Over));
        (victim.plays.is_empty() && victim.linger_seconds < -ROUNDING)
            || victim.stand_in.as_ref().is_some_and(StandIn::has_lost_its_scene)
    };
    let ended: Vec<_> = state.0.borrow_mut().extract_if(.., is_idle).collect();
    for (_, victim) in ended {
        victim.end();
    }
}

fn each_running(step: fn(&mut dyn Part, &Hit)) {
    if Rc::strong_count(&state::<Notes>().plays) == 1 {
        return;
    }
    let plays: Vec<_> =
        state::<Victims>().0.borrow().values().flat_map(|victim| victim.plays.clone()).collect();
    for play in plays {
        play.call(step);
    }
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let (victims, id) = (state::<Victims>(), node.instance_id_unchecked());
    let note = |victim: &mut Victim| {
        victim.subject.note(crossing);
        let is_showing = |play: &Rc<Play>| play.outlives_victim && play.stage.get() != Stage::Over;
        let is_seen = victim.linger_seconds > ROUNDING || victim.plays.iter().any(is_showing);
        (is_seen && victim.stand_in.is_none(), victim.scene)
    };
    let noted = victims.0.borrow_mut().get_mut(&id).map(note);
    if crossing == Crossing::Left
        && let Some((is_wanted, scene)) = noted
    {
        let stand_in = if is_wanted { stand_in::take(node, scene) } else { None };
        let notes = state::<Notes>();
        let mut departed = notes.departed.borrow_mut();
        departed.retain(|(earlier, _)| *earlier != id);
        departed.push((id, stand_in));
    }
}

/// Adds the stand-ins of the victims that have gone for good, and ends what cannot go on.
fn handle_departures() {
    let victims = state::<Victims>();
    for (id, stand_in) in state::<Notes>().departed.take() {
        let is_gone =
            victims.0.borrow().get(&id).is_some_and(|victim| victim.subject.peek().is_none());
        if !is_gone {
            continue;
        }
        let Some(mut victim) = victims.0.borrow_mut().remove(&id) else { continue };
        if let Some(stand_in) = stand_in
            && let Some(root) = stand_in.add_to_tree()
        {
            let plays: Vec<_> = victim.plays.extract_if(.., |play| play.outlives_victim).collect();
            for play in &plays {
                let mut hit = Hit::clone(&play.hit.borrow());
                hit.options.art =
                    hit.options.art.map(|art| stand_in.copy_of(art.id()).unwrap_or(art));
                play.hit.replace(Rc::new(Hit { victim: Weak::new(&root), ..hit }));
            }
            let heir = Victim {
                subject: Subject::new(&root),
                plays,
                linger_seconds: victim.linger_seconds,
                scene: victim.scene,
                stand_in: Some(stand_in),
            };
            victims.0.borrow_mut().insert(root.instance_id(), heir);
        }
        victim.end();
    }
}

fn clear(node: &Gd<Node>) {
    let victim = state::<Victims>().0.borrow_mut().remove(&node.instance_id_unchecked());
    if let Some(victim) = victim {
        victim.end();
    }
}

fn reset() {
    state::<Notes>().departed.take();
    state::<Victims>().0.take().into_values().for_each(Victim::end);
}

impl Victim {
    fn end(self) {
        for play in &self.plays {
            play.end();
        }
    }
}

impl Play {
    /// Starts, updates or ends the part, as its age calls for.
    fn show(&self) {
        let seconds = self.age.get().unwrap_or(0.0) - self.delay + ROUNDING;
        if seconds < 0.0 {
            return;
        }
        let is_new = self.stage.get() == Stage::Waiting;
        if is_new {
            self.stage.set(Stage::Running);
            self.call(|part, hit| part.start(hit));
            self.call(|part, hit| part.update(hit, 0.0));
        }
        if seconds >= self.duration {
            self.call(|part, hit| part.update(hit, 1.0));
            self.end();
        } else if !is_new {
            self.call(|part, hit| part.update(hit, (seconds - ROUNDING) / self.duration));
        }
    }

    fn call(&self, step: impl FnOnce(&mut dyn Part, &Hit)) {
        let hit = self.hit.borrow().clone();
        if self.stage.get() == Stage::Running
            && let Ok(mut part) = self.part.try_borrow_mut()
        {
            step(part.as_mut(), &hit);
        }
        if self.stage.get() == Stage::Ending {
            self.end();
        }
    }

    fn end(&self) {
        if matches!(self.stage.replace(Stage::Over), Stage::Waiting | Stage::Over) {
            return;
        }
        let hit = self.hit.borrow().clone();
        match self.part.try_borrow_mut() {
            Ok(mut part) => part.finish(&hit),
            Err(_) => self.stage.set(Stage::Ending),
        }
    }
}
