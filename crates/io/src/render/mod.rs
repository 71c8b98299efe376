//! Pictures: the replay page and the SVG.
