internal import PopcueTime
package import PopcueWire

extension ChannelStatus: Explained {}
