# It takes the gate and the hills from the server, so that what it calls withheld is so by the server's own code.
fogline_library(fogline_playback fogline_client_core fogline_recording fogline_server_world)
