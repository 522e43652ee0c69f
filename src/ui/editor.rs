//! The code editor: CodeMirror, through the glue in `assets/editor/`.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::c::{Diagnostic, Severity};
use crate::course::declarations;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    C,
    Rust,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineMark {
    /// Counted from 1.
    pub line: u32,
    /// Stands at the right end of the line.
    pub label: String,
    pub tone: Tone,
}

/// The editor scrolls to a `Current` or `Fault` mark whenever it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Core,
    Current,
    Fault,
}

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    /// Replaces the document when it differs from it.
    pub text: AttrValue,
    #[prop_or_default]
    pub language: Language,
    #[prop_or_default]
    pub read_only: bool,
    /// Its name for screen readers.
    pub label: AttrValue,
    #[prop_or_default]
    pub marks: Vec<LineMark>,
    #[prop_or_default]
    pub diagnostics: Vec<Diagnostic>,
    #[prop_or_default]
    pub on_change: Callback<String>,
    /// Absent where none can be set.
    #[prop_or_default]
    pub breakpoints: Option<Vec<u32>>,
    #[prop_or_default]
    pub on_breakpoints: Callback<Vec<u32>>,
    /// Ctrl+Enter or Cmd+Enter.
    #[prop_or_default]
    pub on_run: Callback<()>,
}

impl EditorProps {
    fn options(&self) -> Options<'_> {
        Options {
            language: self.language,
            read_only: self.read_only,
            label: &self.label,
        }
    }

    fn line_to_reveal(&self) -> Option<u32> {
        let with = |tone| self.marks.iter().find(|mark| mark.tone == tone);
        Some(with(Tone::Current).or(with(Tone::Fault))?.line)
    }
}

/// Fills the height of its parent.
pub struct Editor {
    host: NodeRef,
    view: Option<CodeView>,
    on_change: Closure<dyn Fn(String)>,
    on_run: Closure<dyn Fn()>,
    on_breakpoints: Closure<dyn Fn(JsValue)>,
    declarations: Closure<dyn Fn(String) -> JsValue>,
}

pub enum Input {
    Changed(String),
    Run,
    Breakpoints(JsValue),
}

impl Component for Editor {
    type Message = Input;
    type Properties = EditorProps;

    fn create(context: &Context<Self>) -> Self {
        let changed = context.link().callback(Input::Changed);
        let run = context.link().callback(|()| Input::Run);
        let breakpoints = context.link().callback(Input::Breakpoints);
        Self {
            on_breakpoints: Closure::new(move |lines| breakpoints.emit(lines)),
            host: NodeRef::default(),
            view: None,
            on_change: Closure::new(move |text| changed.emit(text)),
            on_run: Closure::new(move || run.emit(())),
            declarations: Closure::new(|program: String| to_js(&declarations(&program))),
        }
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        match input {
            Input::Changed(text) => context.props().on_change.emit(text),
            Input::Run => context.props().on_run.emit(()),
            Input::Breakpoints(lines) => (context.props().on_breakpoints)
                .emit(serde_wasm_bindgen::from_value(lines).unwrap_or_default()),
        }
        false
    }

    fn changed(&mut self, context: &Context<Self>, old: &EditorProps) -> bool {
        let props = context.props();
        if props.options() != old.options() {
            self.close();
        }
        let Some(view) = &self.view else {
            return true;
        };
        let replaced = props.text != old.text && view.set_text(&props.text);
        view.decorate(props, Some(old).filter(|_| !replaced));
        if props.breakpoints != old.breakpoints {
            self.show_breakpoints(props);
        }
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={&self.host} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let (None, Some(host)) = (&self.view, self.host.cast::<Element>()) {
            let props = context.props();
            let options = to_js(&props.options());
            let view = CodeView::new(
                &host,
                &props.text,
                options,
                &self.on_change,
                &self.on_run,
                &self.declarations,
            );
            view.decorate(props, None);
            self.view = Some(view);
            self.show_breakpoints(props);
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.close();
    }
}

impl Editor {
    fn show_breakpoints(&self, props: &EditorProps) {
        if let (Some(view), Some(lines)) = (&self.view, &props.breakpoints) {
            view.set_breakpoints(to_js(lines), &self.on_breakpoints);
        }
    }

    fn close(&mut self) {
        if let Some(view) = self.view.take() {
            view.destroy();
        }
    }
}

impl CodeView {
    /// Leaves alone what is already `shown`, which has moved with the text since.
    fn decorate(&self, props: &EditorProps, shown: Option<&EditorProps>) {
        if shown.is_none_or(|shown| shown.marks != props.marks) {
            self.set_marks(to_js(&props.marks));
        }
        if let Some(line) = props.line_to_reveal()
            && shown.is_none_or(|shown| shown.line_to_reveal() != Some(line))
        {
            self.reveal(line);
        }
        if shown.is_none_or(|shown| shown.diagnostics != props.diagnostics) {
            let notes: Vec<Note> = props.diagnostics.iter().map(Note::from).collect();
            self.set_diagnostics(to_js(&notes));
        }
    }
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Options<'a> {
    language: Language,
    read_only: bool,
    label: &'a str,
}

/// A diagnostic as the glue takes it.
#[derive(Serialize)]
struct Note<'a> {
    severity: &'static str,
    from: [u32; 2],
    to: [u32; 2],
    message: &'a str,
}

impl<'a> From<&'a Diagnostic> for Note<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        Self {
            severity: match diagnostic.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
            },
            from: [diagnostic.line, diagnostic.column],
            to: [diagnostic.end_line, diagnostic.end_column],
            message: &diagnostic.message,
        }
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data converts")
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type CodeView;

    #[wasm_bindgen(constructor)]
    fn new(
        parent: &Element,
        text: &str,
        options: JsValue,
        on_change: &Closure<dyn Fn(String)>,
        on_run: &Closure<dyn Fn()>,
        declarations: &Closure<dyn Fn(String) -> JsValue>,
    ) -> CodeView;

    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &CodeView, text: &str) -> bool;

    #[wasm_bindgen(method, js_name = setMarks)]
    fn set_marks(this: &CodeView, marks: JsValue);

    #[wasm_bindgen(method, js_name = setDiagnostics)]
    fn set_diagnostics(this: &CodeView, diagnostics: JsValue);

    #[wasm_bindgen(method, js_name = setBreakpoints)]
    fn set_breakpoints(this: &CodeView, lines: JsValue, on_change: &Closure<dyn Fn(JsValue)>);

    #[wasm_bindgen(method)]
    fn reveal(this: &CodeView, line: u32);

    #[wasm_bindgen(method)]
    fn destroy(this: &CodeView);
}
