reeve_module(edit USES world)
