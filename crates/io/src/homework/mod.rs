//! Setting and marking homework.
