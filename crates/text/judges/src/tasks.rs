//! The tasks. To add one, write its file and name it here.

mod abc377f;
mod alds1_13a;
mod cses1624;
mod hdu2553;
mod holeynqueens;
mod lanqiao2n;
mod leetcode51;
mod leetcode52;
mod openjudge2754;
mod p1219;
mod p1562;
mod p2105;
mod spoj_nqueen;
mod uva11085;
mod uva11195;
mod uva167;
mod uva750;

use crate::task::Task;

pub(crate) static TASKS: &[Task] = &[
    p1219::TASK,
    p2105::TASK,
    p1562::TASK,
    cses1624::TASK,
    uva11195::TASK,
    uva750::TASK,
    uva167::TASK,
    hdu2553::TASK,
    holeynqueens::TASK,
    spoj_nqueen::TASK,
    leetcode51::TASK,
    leetcode52::TASK,
    abc377f::TASK,
    alds1_13a::TASK,
    lanqiao2n::TASK,
    openjudge2754::TASK,
    uva11085::TASK,
];
