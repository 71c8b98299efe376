//! `grade`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<crate::exit::Status> {
    anyhow::bail!("`grade` is not built yet")
}
