<node>
  <interface name="org.popcue.Scheduler1">
    <method name="Add">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="AddAll">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="AddCalendar">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ArrangeWidgets">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Attach">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Authorize">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Cancel">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ChangeCalendar">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ConfigureApp">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ConfigureExtension">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Edit">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Finish">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="History">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Import">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Join">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListApps">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListCalendars">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListCategories">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListDelivered">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListEvents">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListExtensions">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListLists">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListPending">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ListSubscriptions">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="MarkJoined">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="PairPhone">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Phone">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="PhoneCode">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Present">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="QuickAction">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Quiet">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Quit">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="RefreshCalendars">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Register">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="RemoveCalendar">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="ReportExtension">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Reschedule">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Respond">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="SetCategories">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Status">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Subscribe">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Sync">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Unsubscribe">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <method name="Wait">
      <arg name="input" type="a{sv}" direction="in"/>
      <arg name="output" type="a{sv}" direction="out"/>
    </method>
    <signal name="Changed">
      <arg name="payload" type="a{sv}"/>
    </signal>
    <signal name="Updated">
      <arg name="payload" type="a{sv}"/>
    </signal>
    <signal name="Rescheduled">
      <arg name="payload" type="a{sv}"/>
    </signal>
    <signal name="Responded">
      <arg name="payload" type="a{sv}"/>
    </signal>
    <signal name="WillPresent">
      <arg name="payload" type="a{sv}"/>
    </signal>
  </interface>
</node>
