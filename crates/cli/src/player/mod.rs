//! The full-screen player.

/// Shows the textbook search for the bars prompt, and returns when the user is done with it.
pub fn show_work(_: &puzzle_io::Puzzle) -> anyhow::Result<()> {
    anyhow::bail!("the player is not built yet")
}
