//! A plot in the page.

use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::analysis::plot::{Element, Plot};
use crate::ui::size::use_size;

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub plot: Plot,
}

/// Drawn for the room that it has, so that its text keeps its size.
#[component]
pub fn Picture(props: &PictureProps) -> Html {
    let (frame, (width, height)) = use_size();
    html! {
        <div class="chart" ref={frame}>
            if width > 0.0 { { node(props.plot.draw(width, height)) } }
        </div>
    }
}

fn node(element: Element) -> Html {
    let mut tag = VTag::new(element.tag);
    for (name, value) in element.attributes {
        tag.add_attribute(name, value);
    }
    if !element.text.is_empty() {
        tag.add_child(element.text.into());
    }
    tag.add_children(element.children.into_iter().map(node));
    tag.into()
}
