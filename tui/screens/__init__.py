"""The screens, one to a module or folder. They are built from `shell`, `dialogs` and `widgets`."""
