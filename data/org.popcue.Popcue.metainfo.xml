<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.popcue.Popcue</id>
  <name>Popcue</name>
  <summary>Schedule notifications and answer them</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Popcue maintainers</developer_name>
  <description>
    <p>
      Popcue shows reminders and questions through the desktop's own notifications. They fire, and their buttons work,
      after the program that asked for them has exited, after sleep and after a reboot.
    </p>
    <p>It is used from the command line, from Swift and over D-Bus, and has a notification centre.</p>
  </description>
  <launchable type="desktop-id">org.popcue.Popcue.desktop</launchable>
  <provides>
    <binary>popcue</binary>
    <binary>popcued</binary>
    <dbus type="user">org.popcue.Scheduler1</dbus>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
