//! Presenting mode. The page stays as it is underneath: `presenting.css` hides all but the stage
//! and the sentence, and magnifies those.

use gloo_events::EventListener;
use gloo_utils::{document, document_element};
use yew::prelude::*;

use crate::ui::icon::{self, icon_button};
use crate::ui::player::Command;
use crate::ui::size::SizeWatcher;
use crate::ui::{Moment, keys};

/// The least room that every stage fits with its sentence, in pixels before they are magnified.
const ROOM: (f64, f64) = (760.0, 490.0);
/// A call that is spread over lines is shown whole, up to this many more.
const MOST_CONTINUATIONS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct PresentingProps {
    pub moment: Option<Moment>,
    pub on_command: Callback<Command>,
    pub on_reveal: Callback<()>,
    pub on_close: Callback<()>,
}

pub struct Presenting {
    /// Whether the answer to a prediction is up, until the next key.
    is_answered: bool,
    _listeners: [EventListener; 2],
    _size: Option<SizeWatcher>,
}

pub enum Input {
    Forward,
    Back,
    Leave,
    Redraw,
}

impl Component for Presenting {
    type Message = Input;
    type Properties = PresentingProps;

    fn create(context: &Context<Self>) -> Self {
        let input_of_key = |key: &str| match key {
            "PageDown" => Some(Input::Forward),
            "PageUp" => Some(Input::Back),
            "Escape" => Some(Input::Leave),
            // A remote's "start the show" button, which would reload the page.
            "F5" => Some(Input::Redraw),
            _ => None,
        };
        let link = context.link().clone();
        // A frame may not allow it, and the window is then large enough.
        if document().fullscreen_enabled() {
            let _ = document_element().request_fullscreen();
        }
        Self {
            is_answered: false,
            _size: SizeWatcher::new(&document_element(), link.callback(|()| Input::Redraw)),
            _listeners: [
                keys::listen(input_of_key, link.callback(|input: Input| input)),
                // In full screen the browser keeps Escape for itself.
                EventListener::new(&document(), "fullscreenchange", move |_| {
                    if document().fullscreen_element().is_none() {
                        link.send_message(Input::Leave);
                    }
                }),
            ],
        }
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let props = context.props();
        match input {
            Input::Forward if std::mem::take(&mut self.is_answered) => {}
            Input::Forward if props.is_asking() => props.on_reveal.emit(()),
            Input::Forward => props.on_command.emit(Command::Step),
            Input::Back => {
                self.is_answered = false;
                props.on_command.emit(Command::Back);
            }
            Input::Leave => props.on_close.emit(()),
            Input::Redraw => {}
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &PresentingProps) -> bool {
        if let (Some(now), Some(before)) = (&context.props().moment, &old.moment) {
            let was_answered = old.is_asking() && now.playhead.horizon != before.playhead.horizon;
            self.is_answered = now.run == before.run && (self.is_answered || was_answered);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let (place, line) = props
            .moment
            .as_ref()
            .and_then(current_line)
            .unwrap_or_else(|| ("Presenting".to_owned(), help()));
        let leave = context.link().callback(|_| Input::Leave);
        html! {
            <div class="presenter">
                <h1>{ place }</h1>
                <h2>{ line }</h2>
                { icon_button(icon::CROSS, "Stop presenting (Esc)", leave) }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let page = document_element();
        let (width, height) = (page.client_width(), page.client_height());
        let zoom = (f64::from(width) / ROOM.0).min(f64::from(height) / ROOM.1);
        let class = match self.is_answered || context.props().is_asking() {
            true => "presenting asking",
            false => "presenting",
        };
        dress_page(class, &format!("--zoom: {:.3}", zoom.max(1.0)));
    }

    fn destroy(&mut self, _: &Context<Self>) {
        dress_page("", "");
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
    }
}

impl PresentingProps {
    /// Whether the run waits for a prediction.
    fn is_asking(&self) -> bool {
        let waits =
            |moment: &Moment| moment.is_veiled() && moment.playhead.at_limit(&moment.run.story);
        self.moment.as_ref().is_some_and(waits)
    }
}

fn dress_page(class: &str, style: &str) {
    let body = gloo_utils::body();
    body.set_class_name(class);
    let _ = body.set_attribute("style", style);
}

/// The place and the text of the line that made this step, since the editor is out of sight.
fn current_line(moment: &Moment) -> Option<(String, Html)> {
    let (run, event) = (&moment.run, moment.scene.event?);
    let name = run.file_of(event.site)?;
    let file = run.job.files.iter().find(|file| file.name == name)?;
    let mut lines = file
        .text
        .lines()
        .skip(event.site.line as usize - 1)
        .map(str::trim);
    let mut code = lines.next()?.to_owned();
    for line in lines.take(MOST_CONTINUATIONS) {
        if code.matches('(').count() <= code.matches(')').count() {
            break;
        }
        code = format!("{code} {line}");
    }
    let core = moment.recording().chip.title_of(event.core);
    let place = format!("{core}, line {}", run.line_of(event.site));
    Some((place, html! { <code>{ code }</code> }))
}

fn help() -> Html {
    html! { <><kbd>{ "Page Down" }</kbd>{ " steps, " }<kbd>{ "Page Up" }</kbd>{ " goes back, " }<kbd>{ "Esc" }</kbd>{ " leaves." }</> }
}
