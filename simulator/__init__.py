"""A NAO on a loopback port: a real qi server with NAOqi's services, a drawn child, and faults."""
