//! The nodes, edges and labels that both pictures of a tree are made of.

use yew::prelude::*;

use super::View;
use crate::analysis::multicast::{Hop, Standing, bracketed};
use crate::ui::drawing::on_press;
use crate::ui::focus;

pub type Point = (f64, f64);

const ENTRIES_ON_A_LABEL: usize = 5;
/// The advance of a label's monospaced font.
const CHARACTER_WIDTH: f64 = 6.6;

pub fn translation((x, y): Point) -> String {
    format!("translate({x:.1} {y:.1})")
}

fn class_of(standing: Standing) -> (&'static str, &'static str) {
    match standing {
        Standing::Unsent => ("unsent", "has not been sent to yet"),
        Standing::OnItsWay => ("awaited", "has a message on its way"),
        Standing::Unasked => (
            "unasked",
            "has the data in temporary memory: its program has posted no receive yet",
        ),
        Standing::Arrived => ("arrived", "has the data, and its receive is not over"),
        Standing::Delivered => ("delivered", "has given the data to its program"),
    }
}

impl View<'_> {
    /// The receiver of `hop`, or the root.
    pub(super) fn node(&self, hop: Option<&Hop>, centre: Point, radius: f64) -> Html {
        let node = hop.map_or(self.cast.root, |hop| hop.to);
        let (class, state) = hop.map_or(("root", "is the root"), |hop| {
            class_of(hop.standing(self.position))
        });
        let served = hop.filter(|hop| hop.sent <= self.position);
        let served = served.map(|hop| {
            format!(
                " Round {}, from {}, with the list {}.",
                hop.round,
                self.name(hop.from),
                self.list(hop, usize::MAX)
            )
        });
        let title = self.moment.recording().chip.title_of(node);
        let acting = (self.moment.scene.actor() == Some(node)).then_some("acting");
        let pin = self.props.on_pin.reform(move |()| node);
        html! {
            <g class={classes!("stop", class, acting)} transform={translation(centre)} role="button"
                tabindex={focus::tab_index(hop.is_none())} onclick={pin.reform(drop)} onkeydown={on_press(pin)}>
                <title>{ format!("{title} {state}.{}", served.unwrap_or_default()) }</title>
                <circle class="aura" r={format!("{:.1}", radius * 1.12 + 1.0)} />
                <circle r={format!("{radius:.1}")} />
                <text style={format!("font-size: {:.1}px", (radius * 1.15).min(14.0))}>{ node.to_string() }</text>
            </g>
        }
    }

    pub(super) fn edge(&self, hop: &Hop, path: String) -> Html {
        let class = classes!(
            "edge",
            class_of(hop.standing(self.position)).0,
            self.is_current(hop).then_some("current")
        );
        html! { <path {class} d={path} /> }
    }

    /// What `hop` carries, at `share` of the way along `path`. A new send travels there.
    pub(super) fn label(&self, hop: &Hop, path: &str, share: u8) -> Html {
        let text = self.list(hop, ENTRIES_ON_A_LABEL).replace(", ", ",");
        let width = text.chars().count() as f64 * CHARACTER_WIDTH + 12.0;
        let is_new = (hop.sent == self.position).then_some("new");
        let class = classes!(
            "handed",
            class_of(hop.standing(self.position)).0,
            self.is_current(hop).then_some("current"),
            is_new
        );
        html! {
            <g key={hop.sent} {class} style={format!("offset-path: path('{path}'); offset-distance: {share}%")}>
                <rect x={format!("{:.1}", -width / 2.0)} y="-9" width={format!("{width:.1}")} height="18" rx="9" />
                <text>{ text }</text>
            </g>
        }
    }

    fn list(&self, hop: &Hop, most: usize) -> String {
        bracketed(
            hop.route
                .stops(&self.moment.recording().names)
                .iter()
                .map(|stop| stop.0),
            most,
        )
    }
}
