package cli

// fetchFlags let build and pack reach beyond the disk.
type fetchFlags struct {
	Fetch      bool `help:"Fetch git bases and URLs. Bases need git on the PATH."`
	EnableHelm bool `help:"Pull and render Helm charts. They need helm on the PATH."`
}

func (a *App) warnOfTree(warning string) { a.say("warning: %s", warning) }
