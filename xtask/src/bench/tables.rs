//! The title and the cases of each table.

use anyhow::Result;

use super::jobs::Jobs;
use super::measure::Table;
use super::options::Job;

impl Jobs<'_> {
    pub(super) fn table(&self, job: Job) -> Result<Table> {
        let threads = match self.options.threads {
            1 => "one thread".to_owned(),
            threads => format!("{threads} threads"),
        };
        let (title, cases) = match job {
            Job::Count => (format!("Counting the empty board, {threads}"), self.counting()),
            Job::List => ("Listing every solution in order, one thread".to_owned(), self.listing()),
            Job::P1219 => ("P1219, whole process".to_owned(), self.p1219()?),
            Job::P1562 => ("P1562, whole process".to_owned(), self.p1562()?),
            Job::P2105 => ("P2105, whole process".to_owned(), self.p2105()?),
            Job::Rules => ("Other pieces, one thread".to_owned(), self.rules()),
            Job::Shapes => (format!("Rectangles and fewer queens, {threads}"), self.shapes()),
            Job::Threads => ("Threads".to_owned(), self.threads()),
            Job::Unique => (format!("Counting up to symmetry, {threads}"), self.unique()),
            Job::Blocked => (format!("A few blocked squares, {threads}"), self.blocked()),
            Job::Explore => {
                (format!("Exploring n = 18, whole process, {threads}"), self.exploring()?)
            }
            Job::Weights => (format!("Line weights, whole process, {threads}"), self.weights()?),
            Job::Auto => (format!("`auto` against each engine, {threads}"), self.auto()),
            Job::Safe => ("Safe squares on a huge board, whole process".to_owned(), self.safe()?),
            Job::Solve => ("Solving, one thread".to_owned(), self.solving()?),
            Job::Gpu => {
                let sizes =
                    self.sizes(&[18, 19, 20, 24, 26, 28], &[18, 19, 20, 21, 22, 24, 26, 28]);
                let stripes = if self.options.full { 3 } else { 1 };
                return super::gpu::table(self.options.gpu, &sizes, stripes);
            }
        };
        Ok(Table { title, cases, totals: job == Job::Solve })
    }
}
