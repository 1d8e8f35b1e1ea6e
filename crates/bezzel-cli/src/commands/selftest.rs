//! `bezzel selftest`.

use std::io::Write;

use bezzel::{Device, Simd, Trial};

use crate::choices::DeviceChoice;
use crate::failure::{Failure, Outcome, Status};
use crate::output::answer;

pub(crate) fn run(device: DeviceChoice, simd: Simd) -> Outcome {
    let trials = bezzel::self_test(device.find()?, simd)?;
    let printed = answer(|out| Ok(trials.iter().try_for_each(|it| write_line(out, it))?));
    // A failed test decides the exit code, even if writing the report failed too.
    if trials.iter().any(|trial| trial.fault.is_some()) || Simd::failed_check() {
        let message = "the self-test failed, so do not trust this build on this machine";
        return Err(Failure::Message(Status::CheckFailed, message.to_owned()));
    }
    printed
}

fn write_line(out: &mut impl Write, trial: &Trial) -> std::io::Result<()> {
    write!(out, "{:<10} ", trial.engine.to_string())?;
    match trial.device {
        Device::Cpu => write!(out, "{:<9} ", trial.instruction_set),
        gpu => write!(out, "{gpu:<9} "),
    }?;
    match &trial.fault {
        Some(fault) => writeln!(out, "FAILED: {fault}"),
        None => writeln!(out, "ok: {} empty and blocked boards", trial.boards),
    }
}
