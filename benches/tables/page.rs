//! The site in headless Chromium, which `page.js` works as a user would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Measured;
use crate::program::Program;

pub struct Page {
    driver: Child,
    answers: BufReader<ChildStdout>,
}

impl Page {
    pub fn open() -> Self {
        let mut driver = Command::new("node")
            .arg("benches/tables/page.js")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Node.js is installed");
        let answers = BufReader::new(driver.stdout.take().expect("it is piped"));
        Self { driver, answers }
    }

    /// Calls one of the driver's actions. Each answers with a number.
    pub fn ask(&mut self, words: &[&str]) -> Measured {
        let (requests, mut answer) = (self.driver.stdin.as_mut(), String::new());
        writeln!(requests.expect("it is piped"), "{}", words.join("\t"))
            .and_then(|()| self.answers.read_line(&mut answer))
            .map_err(|error| format!("the browser has gone: {error}"))?;
        answer.trim().parse().map_err(|_| answer)
    }

    /// Puts the program in the playground. `settings` are further labels, each before its value.
    pub fn load(&mut self, program: &Program, settings: &[&str]) -> Measured<&mut Self> {
        let (file, ranks) = (program.file.to_string_lossy(), program.ranks.to_string());
        let words = ["load", &file, "Cores", &ranks, "Machine", program.machine];
        self.ask(&[&words, settings].concat())?;
        Ok(self)
    }

    /// Seconds from a press of Run until the first step can be taken.
    pub fn run(&mut self) -> Measured {
        crate::best(|| self.ask(&["run"]))
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // This closes its input first, which ends it.
        let _ = self.driver.wait();
    }
}
