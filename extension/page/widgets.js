// The in-page half of operating widgets.

export {};
