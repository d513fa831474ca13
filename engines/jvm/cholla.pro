# For ProGuard and R8: the native library finds these methods by name.
-keep class cholla.Native { *; }
