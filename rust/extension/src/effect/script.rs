//! Effects that a game writes, and the `HeftHit` that they are given.

use super::{HeftEffect, Hit, Part};
use crate::support::{Weak, role};
use godot::prelude::*;
use std::sync::{Mutex, PoisonError};

/// One hit, as a HeftEffect's script sees it.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct HeftHit {
    /// The node that was hit. It is null once that has been freed.
    #[var(get, no_set)]
    victim: PhantomVar<Option<Gd<Node>>>,
    /// The `attacker` that was passed to `play_with`, or null.
    #[var(get, no_set)]
    attacker: PhantomVar<Option<Gd<Node>>>,
    /// The global point of contact, a Vector2 or a Vector3. By default it is the victim's origin.
    #[var(no_set)]
    at: Variant,
    /// The way that the blow goes, with a length of 1. It is zero for a hit that has none.
    #[var(no_set)]
    direction: Variant,
    /// How hard the hit is. 1 is the usual.
    #[var(no_set)]
    strength: f64,
    /// The value that the hit shows as its number.
    #[var(no_set)]
    text: Variant,
    /// For this one playing of this one effect to keep anything in. The hit lets go of it after `_finish`.
    #[var(get, no_set)]
    state: PhantomVar<VarDictionary>,
    kept: Mutex<VarDictionary>,
    victim_id: InstanceId,
    attacker_id: Option<InstanceId>,
}

#[godot_api]
impl HeftHit {
    #[func]
    fn get_victim(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.victim_id).ok()
    }

    #[func]
    fn get_attacker(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.attacker_id?).ok()
    }

    #[func]
    fn get_state(&self) -> VarDictionary {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub struct Scripted {
    effect: Gd<Object>,
    /// `_start`, `_update` and `_finish`, of those that the script has.
    methods: [Option<StringName>; 3],
    hit: Option<Gd<HeftHit>>,
}

impl Scripted {
    /// `None` if the effect has no script that would do anything here.
    pub fn of(effect: &Gd<HeftEffect>) -> Option<Self> {
        let script = effect.get_script()?;
        let names = ["_start", "_update", "_finish"].map(StringName::from);
        let methods = names.map(|name| effect.has_method(&name).then_some(name));
        let runs = methods.iter().any(Option::is_some) && (role::in_game() || script.is_tool());
        runs.then(|| Self { effect: effect.clone().upcast(), methods, hit: None })
    }

    /// The engine reports a method that fails or has the wrong arguments; `call` would panic.
    fn call(&mut self, method: usize, progress: Option<f64>) {
        if let Some((method, hit)) = self.methods[method].as_ref().zip(self.hit.as_ref()) {
            let mut arguments = varray![hit];
            arguments.extend(progress.map(|progress| progress.to_variant()));
            self.effect.callv(method, &arguments);
        }
    }
}

impl Part for Scripted {
    fn start(&mut self, hit: &Hit) {
        let space = hit.place.space;
        self.hit = Some(Gd::from_object(HeftHit {
            victim: PhantomVar::default(),
            attacker: PhantomVar::default(),
            at: space.pack(hit.contact().point),
            direction: space.pack(hit.direction.unwrap_or_default()),
            strength: hit.options.strength,
            text: hit.options.text.clone(),
            state: PhantomVar::default(),
            kept: Mutex::default(),
            victim_id: hit.victim.id(),
            attacker_id: hit.options.attacker.as_ref().map(Weak::id),
        }));
        self.call(0, None);
    }

    fn update(&mut self, _hit: &Hit, progress: f64) {
        self.call(1, Some(progress));
    }

    fn finish(&mut self, _hit: &Hit) {
        self.call(2, None);
    }
}

impl Drop for Scripted {
    /// A lambda in the state may have captured the hit, and then neither would ever be freed.
    fn drop(&mut self) {
        let take = |hit: &Gd<HeftHit>| {
            std::mem::take(&mut *hit.bind().kept.lock().unwrap_or_else(PoisonError::into_inner))
        };
        drop(self.hit.as_ref().map(take));
    }
}
