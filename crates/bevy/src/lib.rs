//! Hivestate's brains, navigation and inspector as Bevy plugins.
