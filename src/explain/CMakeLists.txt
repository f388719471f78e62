reeve_module(explain USES draw)
