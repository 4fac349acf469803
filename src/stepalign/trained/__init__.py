"""The method `trained`: small temporal networks, fitted to a lab's labels, that correct the zero-shot evidence."""
