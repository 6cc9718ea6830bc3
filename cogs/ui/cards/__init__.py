"""A battle's card and its menus, and showing each step."""
