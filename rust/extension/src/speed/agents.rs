//! Navigation agents that avoid others. A game moves their bodies from `velocity_computed`, which comes
//! after the engine's walk over the nodes. So the server is made to call here, and the agent is called from here.

use super::tree_delta;
use crate::frame::pace;
use crate::support::{IdMap, Native, Weak, name, role, state};
use godot::classes::Engine;
use godot::prelude::*;
use std::cell::RefCell;

/// What an agent has the server call. The name is private to the engine; a test pins it.
const AVOIDANCE_DONE: &str = "_avoidance_done";
const KINDS: [(&str, &str); 2] =
    [("NavigationAgent2D", "NavigationServer2D"), ("NavigationAgent3D", "NavigationServer3D")];

#[derive(Default)]
struct Agents(RefCell<IdMap<Agent>>);

struct Agent {
    node: Weak<Node>,
    server: Gd<Object>,
    relay: Callable,
}

pub fn follow(node: &Gd<Node>, is_in_a_zone: bool) {
    let (agents, id) = (state::<Agents>(), node.instance_id_unchecked());
    if !is_in_a_zone {
        if let Some(agent) = agents.0.borrow_mut().remove(&id) {
            agent.set_avoidance_callback(&Callable::from_object_method(node, AVOIDANCE_DONE));
        }
    } else if let Some((_, server)) = KINDS.iter().find(|(class, _)| node.is_class(*class))
        && let Some(server) = Engine::singleton().get_singleton(*server)
    {
        let relay = Callable::from_fn("Heft", move |arguments| relay(id, arguments));
        agents.0.borrow_mut().insert(id, Agent { node: Weak::new(node), server, relay });
    }
}

pub fn avoids(node: &Gd<Node>) -> bool {
    state::<Agents>().0.borrow().contains_key(&node.instance_id())
        && node.native("avoidance_enabled").booleanize()
}

/// Sets the callbacks on every tick, because an agent puts its own back when its avoidance is turned on.
pub fn begin_tick() {
    for agent in state::<Agents>().0.borrow().values() {
        agent.set_avoidance_callback(&agent.relay);
    }
}

impl Agent {
    fn set_avoidance_callback(&self, callback: &Callable) {
        if let Some(mut node) =
            self.node.get().filter(|node| node.native("avoidance_enabled").booleanize())
        {
            let rid = node.call(&name("get_rid"), &[]);
            self.server
                .clone()
                .call(&name("agent_set_avoidance_callback"), vslice![rid, *callback]);
        }
    }
}

fn relay(agent: InstanceId, arguments: &[&Variant]) {
    if let ([velocity], Ok(mut node)) = (arguments, Gd::<Node>::try_from_instance_id(agent))
        && role::in_game()
    {
        tree_delta::scale(pace::rate_of(agent), 1);
        node.call(&name(AVOIDANCE_DONE), std::slice::from_ref(*velocity));
        tree_delta::restore();
    }
}
