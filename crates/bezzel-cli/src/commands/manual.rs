//! `bezzel completions` and `bezzel man`.

use std::io::Write;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::Outcome;
use crate::output::{answer, answer_text};

#[derive(Args)]
#[command(after_help = "Example:\n  source <(bezzel completions bash)")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut root: Command) -> Outcome {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "bezzel", &mut script);
        answer_text(script)
    }
}

/// One page, with a section for each subcommand.
pub(crate) fn man_page(root: Command) -> Outcome {
    let mut root = root.disable_help_subcommand(true).term_width(100);
    root.build();
    answer(|out| {
        let page = Man::new(root.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        for command in root
            .get_subcommands()
            .flat_map(|command| std::iter::once(command).chain(command.get_subcommands()))
        {
            writeln!(
                out,
                ".SH \"{}\"\n.nf",
                command.get_bin_name().unwrap_or_default().to_uppercase()
            )?;
            for line in command.clone().render_help().to_string().lines() {
                writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
            }
            writeln!(out, ".fi")?;
        }
        Ok(page.render_extra_section(out)?)
    })
}
