//! Two clients joined by hand, so that each test decides what arrives and when.

mod invitations;
mod pair;
mod playing;
