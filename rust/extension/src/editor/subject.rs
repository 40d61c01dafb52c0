//! What the preview of each kind of object plays, and on what.

use crate::binding::argument::ArrayOf;
use crate::effect::{HeftEffect, Hit, Options};
use crate::impact::player::HeftPlayer;
use crate::impact::playing::Playing;
use crate::impact::resource::{HeftImpact, STOP_NONE, Settings};
use crate::shake::character::HeftShake;
use crate::shake::emitter_nodes::{ShakeEmitter2D, ShakeEmitter3D};
use crate::shake::nodes::{ScreenShake2D, ScreenShake3D};
use crate::shake::settings::{APPLY_VIEW, Settings as ShakeSettings};
use crate::shake::shaker::Shaker;
use crate::style;
use crate::support::Weak;
use crate::support::convert::ToCore;
use crate::support::tree::{self, Place, Space};
use godot::classes::{Camera2D, EditorInterface, ProjectSettings};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::view::fit;
use std::rc::Rc;
use std::sync::Arc;

/// What a shake node is given, at strength 1, if no preset is picked.
const TRAUMA: f64 = 0.7;
const DAMAGE: f64 = 12.0;

/// An object that has a preview.
#[derive(Clone)]
pub enum Subject {
    Impact(Gd<HeftImpact>),
    Shake(Gd<HeftShake>),
    Effect(Gd<HeftEffect>),
    Player(Gd<HeftPlayer>),
    ShakeNode(Rc<Shaker>),
    Emitter(Gd<Node>),
}

/// Everything about one playing, apart from where it is seen.
pub struct Plan {
    pub playing: Playing,
    /// A shake that plays by itself, and so may loop.
    pub shake: Option<Gd<HeftShake>>,
    /// The settings of the shake node that the game would use.
    pub shake_settings: ShakeSettings,
}

impl Subject {
    pub fn of(object: Gd<Object>) -> Option<Self> {
        Some(match_class! { object,
            impact @ HeftImpact => Self::Impact(impact),
            shake @ HeftShake => Self::Shake(shake),
            effect @ HeftEffect => Self::Effect(effect),
            player @ HeftPlayer => Self::Player(player),
            emitter @ ShakeEmitter2D => Self::Emitter(emitter.upcast()),
            emitter @ ShakeEmitter3D => Self::Emitter(emitter.upcast()),
            other => Self::ShakeNode(shaker_of(other)?),
        })
    }

    /// The node of the open scene to play the preview on. A resource takes the selected node's.
    pub fn victim(&self) -> Option<Gd<Node>> {
        let victim = match self {
            Self::Player(player) => HeftPlayer::state(player).victim(),
            Self::Emitter(emitter) => Some(emitter.clone()),
            Self::ShakeNode(shaker) => shaker.camera()?.node(),
            Self::Impact(_) | Self::Shake(_) | Self::Effect(_) => {
                let selected = selected_node()?;
                match Self::of(selected.clone().upcast()) {
                    Some(subject) => subject.victim(),
                    None => tree::lineage(&selected).find(|node| Space::of(node).is_some()),
                }
            }
        };
        let root = EditorInterface::singleton().get_edited_scene_root()?;
        victim.filter(|node| {
            Place::of(node).is_some() && (*node == root || root.is_ancestor_of(node))
        })
    }

    /// `audition` is the impact to try on a shake node.
    pub fn plan(
        &self,
        victim: &Gd<Node>,
        place: Place,
        strength: f64,
        audition: Option<&Gd<HeftImpact>>,
        scale: f64,
    ) -> Plan {
        // The hit shows a number, as a script's would.
        let text = ((DAMAGE * strength).round() as i64).to_variant();
        let mut options = Options { strength, text, ..Options::default() };
        let (mut impact, mut shake, mut trauma) = (None, None, 0.0);
        match self {
            Self::Impact(resource) => impact = Some(resource.clone()),
            Self::Shake(resource) => shake = Some(resource.clone()),
            Self::Player(player) => {
                let player = HeftPlayer::state(player);
                let settings = player.settings.borrow();
                impact = settings.impact.clone();
                options.strength *= settings.strength;
                options.text = settings.text.to_variant();
                options.art = player.art(place.space);
            }
            Self::Effect(_) => {}
            Self::ShakeNode(_) => trauma = TRAUMA,
            Self::Emitter(emitter) => {
                shake = emitter.get("shake").try_to().ok();
                trauma = if shake.is_some() {
                    0.0
                } else {
                    emitter.get("trauma").try_to().unwrap_or(0.0)
                };
            }
        }
        let is_whole = impact.is_some();
        let hit = Hit {
            victim: Weak::new(victim),
            place,
            options,
            direction: None,
            cameras: Vec::new(),
            scale,
            blast: None,
        };
        let mut playing = Playing::new(&impact.or(audition.cloned()).unwrap_or_default(), hit);
        let settings = Arc::make_mut(&mut playing.settings);
        if !is_whole {
            *settings = camera_parts(audition.map(|_| settings.clone()), trauma);
        }
        if let Self::Effect(effect) = self {
            settings.effects = ArrayOf([Some(effect.clone())].into_iter().collect());
        }
        // The designer is at the heart of any blast.
        playing.hit.blast = None;
        Plan { playing, shake, shake_settings: self.shake_settings(place.space, scale) }
    }

    fn shake_settings(&self, space: Space, scale: f64) -> ShakeSettings {
        let mut found =
            if let Self::ShakeNode(shaker) = self { Some(shaker.clone()) } else { None };
        let fits = |shaker: &Rc<Shaker>| shaker.settings.borrow().space == space;
        if let Some(root) = EditorInterface::singleton().get_edited_scene_root()
            && found.is_none()
        {
            tree::walk(root, |node| {
                found = found.take().or_else(|| shaker_of(node.clone().upcast()).filter(fits));
                found.is_none()
            });
        }
        let settings = found.filter(fits).map_or_else(
            || ShakeSettings::new(space).scaled(scale),
            |shaker| *shaker.settings.borrow(),
        );
        ShakeSettings {
            apply_mode: APPLY_VIEW,
            auto_process: true,
            stay_in_limits: false,
            ignore_zoom: false,
            ..settings
        }
    }
}

/// What the game would multiply a preset's pixels by in the open scene.
pub fn scale_2d() -> f64 {
    style::chosen_scale_2d().unwrap_or_else(|| {
        let side = |name: &str| {
            let setting = ProjectSettings::singleton()
                .get_setting(&format!("display/window/size/viewport_{name}"));
            setting.try_to_relaxed().unwrap_or(0.0)
        };
        let mut zoom = None;
        if let Some(root) = EditorInterface::singleton().get_edited_scene_root() {
            tree::walk(root, |node| {
                zoom = zoom.or_else(|| {
                    Some(node.clone().try_cast::<Camera2D>().ok()?.get_zoom().to_core())
                });
                zoom.is_none()
            });
        }
        fit(DVec2::new(side("width"), side("height")) / zoom.unwrap_or(DVec2::ONE))
    })
}

fn selected_node() -> Option<Gd<Node>> {
    EditorInterface::singleton().get_selection()?.get_selected_nodes().get(0)
}

fn shaker_of(object: Gd<Object>) -> Option<Rc<Shaker>> {
    match_class! { object,
        shake @ ScreenShake2D => Some(ScreenShake2D::state(&shake)),
        shake @ ScreenShake3D => Some(ScreenShake3D::state(&shake)),
        _ => None,
    }
}

/// What an impact does to the camera and no more. With no impact, only this trauma.
fn camera_parts(impact: Option<Settings>, trauma: f64) -> Settings {
    Settings {
        stop_mode: STOP_NONE,
        slow_motion_scale: 1.0,
        flash_enabled: false,
        squash_enabled: false,
        knock_enabled: false,
        launch_height: 0.0,
        launch_height_3d: 0.0,
        number_enabled: false,
        rumble_enabled: false,
        sound: None,
        scene: None,
        scene_3d: None,
        effects: ArrayOf(Array::new()),
        ..impact.unwrap_or_else(|| Settings { trauma, kick: 0.0, ..Settings::default() })
    }
}
