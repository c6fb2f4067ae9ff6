"""The teacher's screens: the lesson editor and the class view."""
