use super::{Evidence, Fit, Lesson, Misfit, Page, Program, Progress};
use crate::run::Job;
use crate::trace::Recording;

/// A lesson laid over one run: where each page lies, and how much of the run may show.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    fits: Vec<Result<Fit, Misfit>>,
    /// Which of the lesson's programs ran, if neither it nor the settings were changed.
    pub program: Option<Program>,
}

impl Reading {
    pub fn new(lesson: &Lesson, job: &Job, recording: &Recording) -> Self {
        let evidence = Evidence::new(recording).map_err(|error| Misfit(error.to_string()));
        let fit = |page: &Page| page.fit(evidence.as_ref().map_err(Misfit::clone)?);
        let ran = |&program: &Program| {
            (0..lesson.pages.len()).any(|page| *job == lesson.job_at(page, lesson.text_of(program)))
        };
        Self {
            fits: lesson.pages.iter().map(fit).collect(),
            program: [Program::Start, Program::Solution].into_iter().find(ran),
        }
    }

    pub fn fit(&self, page: usize) -> Result<&Fit, &Misfit> {
        self.fits[page].as_ref()
    }

    /// The last position that may show.
    ///
    /// The timeline and the output would give away a prediction that is still some pages ahead,
    /// so that one counts too. A program of the learner's own runs freely until its page is open.
    pub fn horizon(&self, lesson: &Lesson, progress: &Progress) -> Option<usize> {
        let current = progress.page(lesson);
        let own = self.program != Some(lesson.program_of(current));
        let mut ahead = self.ahead(lesson, current);
        let (page, fit) = ahead.find(|&(page, _)| progress.is_open(&lesson.pages[page]))?;
        (page == current || !own).then_some(fit.position)
    }

    /// The page to turn to when the learner has moved the run from one position to another.
    ///
    /// Pages only turn forwards, so that stepping back to look again keeps the text in view.
    pub fn follow(
        &self,
        lesson: &Lesson,
        progress: &Progress,
        from: usize,
        to: usize,
    ) -> Option<usize> {
        let current = progress.page(lesson);
        let mut reached: Option<(usize, usize)> = None;
        for (page, fit) in self.ahead(lesson, current) {
            let open = progress.is_open(&lesson.pages[page]);
            let further = reached.is_none_or(|(_, position)| fit.position > position);
            if page > current && (from + 1..=to).contains(&fit.position) && (further || open) {
                reached = Some((page, fit.position));
            }
            if open {
                break;
            }
        }
        reached.map(|(page, _)| page)
    }

    /// The pages that describe this run, from `first` up to the exercise, other settings or the end.
    fn ahead<'a>(
        &'a self,
        lesson: &'a Lesson,
        first: usize,
    ) -> impl Iterator<Item = (usize, &'a Fit)> {
        (first..lesson.pages.len())
            .take_while(|&page| lesson.pages[page].exercise.is_none())
            .take_while(move |&page| lesson.share_settings(first, page))
            .filter_map(|page| Some((page, self.fit(page).ok()?)))
    }
}
