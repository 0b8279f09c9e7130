"""Parts of a screen that show a battle. They read pictures and events, never a live battle."""
