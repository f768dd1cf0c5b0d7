"""NAOqi's services as clients see them. Classes and methods carry the vendor's names."""
