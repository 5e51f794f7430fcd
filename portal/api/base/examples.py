def example_of(name, shapes):
    return {}
