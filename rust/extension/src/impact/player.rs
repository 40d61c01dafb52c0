//! The `HeftPlayer` node.

use super::ending;
use super::playing::Playing;
use super::resource::HeftImpact;
use crate::binding::check::{Any, Call, STRENGTH, shown};
use crate::binding::class::{State, class, unborrowed};
use crate::binding::help::{self, Warnings};
use crate::effect::{self, Hit, Options};
use crate::support::tree::Space;
use crate::support::{Weak, role};
use crate::warm_up::{self, Extras};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use heft_core::DVec3;
use std::cell::RefCell;

pub struct Player {
    node: Weak<Node>,
    pub settings: RefCell<Settings>,
    target: RefCell<Option<Weak<Node>>>,
    art: RefCell<Option<Weak<Node>>>,
    warnings: Warnings,
}

pub struct Settings {
    pub impact: Option<Gd<HeftImpact>>,
    pub strength: f64,
    pub text: GString,
    play_on_ready: bool,
}

impl State for Player {}

class! {
    /// Plays a HeftImpact with no code.
    ///
    /// Put it under an enemy and give it an impact. Then connect a signal to `play` or `play_from`,
    /// or call either from an AnimationPlayer's method track.
    #[class(tool, base = Node)]
    HeftPlayer(Node, Player);

    properties {
        /// The hit to play.
        #[export]
        impact: Option<Gd<HeftImpact>>, Any => setting(impact);
        /// The victim. Leave it empty to use the parent.
        #[export]
        target: Option<Gd<Node>>, Any => calls(|player| chosen(&player.target), |player, node| choose(&player.target, node));
        /// The part that flashes, squashes and vibrates. Leave it empty for the whole target.
        #[export]
        art: Option<Gd<Node>>, Any => calls(|player| chosen(&player.art), |player, node| choose(&player.art, node));
        /// Scales the shake, stop, squash, knockback and rumble.
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        strength: f64, STRENGTH => setting(strength);
        /// What the hit's number says. Empty shows none.
        #[export]
        text: GString, Any => setting(text);
        /// Play once when the node is ready, as an explosion scene would.
        #[export]
        play_on_ready: bool, Any => setting(play_on_ready);
    }

    read_only {}

    /// The impact has been played.
    #[signal]
    fn played();

    /// The last hit has played out: its stop, flash, squash, knock and effects are over.
    #[signal]
    fn finished();
}

#[godot_api(secondary)]
impl HeftPlayer {
    /// Plays the impact, with no direction and so no knockback.
    #[func(gd_self)]
    fn play(this: Gd<Self>) {
        Self::begin(&this, "play", |_, _| Some(Options::default()));
    }

    /// Plays the impact as a hit that came from `from`: a global point, or a node. Connect an area's
    /// `body_entered` or `area_entered` to it, and the target is knocked away from what entered.
    #[func(gd_self)]
    fn play_from(this: Gd<Self>, from: Variant) {
        Self::begin(&this, "play_from", |call, space| {
            Some(Options { from: Some(point_of(call, &from, space)?), ..Options::default() })
        });
    }

    /// Plays the impact with the options of `HeftImpact.play_with`. Any value other than a Dictionary
    /// is the number to show, so a `damaged(amount)` signal can be connected straight to it.
    #[func(gd_self)]
    fn play_with(this: Gd<Self>, options_or_text: Variant) {
        Self::begin(&this, "play_with", |call, space| {
            match options_or_text.try_to::<AnyDictionary>() {
                Ok(given) => Options::read(call, &given, space),
                Err(_) => Some(Options { text: options_or_text.clone(), ..Options::default() }),
            }
        });
    }
}

impl HeftPlayer {
    fn begin(
        this: &Gd<Self>,
        method: &'static str,
        given: impl FnOnce(Call, Space) -> Option<Options>,
    ) {
        let Some(call) = Call::begin(method, this.instance_id()) else { return };
        let player = Self::state(this);
        let Some(playing) = player.admit(call, given) else { return };
        effect::nested(call, || {
            if playing.clone().play(call) {
                ending::announce(&player.node, &playing);
                player.node.emit("played", &[]);
            }
        });
    }
}

#[godot_api]
impl INode for HeftPlayer {
    fn init(base: Base<Node>) -> Self {
        let player = Player {
            node: Weak::new(&base.to_init_gd()),
            settings: RefCell::new(Settings {
                impact: None,
                strength: 1.0,
                text: GString::new(),
                play_on_ready: false,
            }),
            target: RefCell::default(),
            art: RefCell::default(),
            warnings: Warnings::default(),
        };
        Self::with_state(base, player)
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let player = self.state.clone();
        unborrowed(self, what, || player.notify(what));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        help::packed(self.state.configuration_warnings())
    }
}

fn chosen(slot: &RefCell<Option<Weak<Node>>>) -> Option<Gd<Node>> {
    slot.borrow().as_ref()?.get()
}

fn choose(slot: &RefCell<Option<Weak<Node>>>, node: Option<Gd<Node>>) {
    slot.replace(node.as_ref().map(Weak::new));
}

/// A global point, or where a node is.
fn point_of(call: Call, from: &Variant, space: Space) -> Option<DVec3> {
    if from.get_type() != VariantType::OBJECT {
        return call.vector("from", from, space);
    }
    let source = call.place("from", &call.node("from", from)?)?;
    if source.space != space {
        return call.refuse(
            "from",
            shown(from),
            &format!("Use a {}, as the target is", space.node_classes()),
        );
    }
    Some(source.point)
}

impl Player {
    /// `None` if the target that was chosen has been freed. The parent does not take its place.
    pub fn victim(&self) -> Option<Gd<Node>> {
        self.target.borrow().as_ref().map_or_else(|| self.node.parent(), Weak::get)
    }

    /// The art, if it can be used on a victim in `space`.
    pub fn art(&self, space: Space) -> Option<Weak<Node>> {
        chosen(&self.art).filter(|art| Space::of(art) == Some(space)).as_ref().map(Weak::new)
    }

    /// `None` is a refusal.
    fn admit(
        &self,
        call: Call,
        given: impl FnOnce(Call, Space) -> Option<Options>,
    ) -> Option<Playing> {
        let (impact, strength) =
            (self.settings.borrow().impact.clone(), self.settings.borrow().strength);
        let impact = impact.or_else(|| call.refuse("impact", "empty", "Give it a HeftImpact"))?;
        let victim = self.victim().or_else(|| {
            call.refuse("target", "missing", "Set it, or put this node under its victim")
        })?;
        let place = call.place("target", &victim)?;
        let mut options = given(call, place.space)?;
        options.strength = (options.strength * strength).min(*STRENGTH.end());
        options.art = options.art.or_else(|| self.art(place.space));
        if options.text.is_nil() {
            options.text = self.settings.borrow().text.to_variant();
        }
        Some(Playing::new(&impact, Hit::new(&victim, place, options)))
    }

    fn notify(&self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => Warnings::watch(&self.node, true),
            NodeNotification::INTERNAL_PROCESS => {
                self.warnings.update(&self.node, self.configuration_warnings())
            }
            NodeNotification::READY if role::in_game() => {
                if let Some((victim, impact)) =
                    self.victim().zip(self.settings.borrow().impact.clone())
                {
                    let settings = HeftImpact::settings(&impact);
                    let sparks =
                        Space::of(&victim).and_then(|space| settings.scene_for(space)).cloned();
                    warm_up::for_victim(
                        &victim,
                        Extras {
                            sparks,
                            inks: settings.flash_rim || !settings.effects.0.is_empty(),
                        },
                    );
                }
                if !self.settings.borrow().play_on_ready {
                    return;
                }
                // Play at the end of the frame: games often place a scene just after adding it.
                let id = self.node.id();
                crate::frame::defer(move || {
                    if let Ok(node) = Gd::<HeftPlayer>::try_from_instance_id(id)
                        && node.is_inside_tree()
                    {
                        HeftPlayer::play(node);
                    }
                });
            }
            _ => {}
        }
    }

    fn configuration_warnings(&self) -> Vec<&'static str> {
        let (space, settings) =
            (self.victim().as_ref().and_then(Space::of), self.settings.borrow());
        let has_wrong_art =
            chosen(&self.art).is_some() && space.is_some_and(|space| self.art(space).is_none());
        let warnings = [
            (
                settings.impact.is_none(),
                "There is nothing to play. Set Impact, or pick a preset in the inspector.",
            ),
            (
                space.is_none(),
                "There is no victim. Put this node under a Node2D, Control or Node3D, or set Target.",
            ),
            (
                has_wrong_art,
                "Art is ignored, because it is not 2D or 3D as the target is. Choose a sprite or mesh of the target.",
            ),
        ];
        warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
    }
}
