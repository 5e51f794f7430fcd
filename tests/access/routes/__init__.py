"""Who may reach each route. A module has `routes(world)`, which adds what it needs and lists its routes."""
