package preflight

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"tackup/harnesses"
)

const privatePrefix = "tackup-private-"

// privateConfig is the folder of --isolate. Its run holds a lock on it, which the system drops if the run is killed.
type privateConfig struct {
	folder    *os.File
	selectors harnesses.Env
	harness   string // the one that it was last written for
}

func writePrivateConfig(h harnesses.Harness, call harnesses.Call, setting harnesses.Setting) (*privateConfig, error) {
	if h.Isolate == nil {
		return nil, errors.New("--isolate works only with the built-in harnesses")
	}
	config, err := newPrivateFolder()
	if err != nil {
		return nil, err
	}
	if err := config.write(h, call, setting); err != nil {
		return nil, errors.Join(err, config.remove())
	}
	return config, nil
}

func newPrivateFolder() (*privateConfig, error) {
	path, err := os.MkdirTemp("", privatePrefix)
	if err != nil {
		return nil, err
	}
	folder, err := os.Open(path)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX) // where locks fail, no other run can take one either
	return &privateConfig{folder: folder}, nil
}

// write leaves the sessions of another harness of the same CLI, so that this one can resume them.
func (c *privateConfig) write(h harnesses.Harness, call harnesses.Call, setting harnesses.Setting) (err error) {
	c.selectors, err = h.Isolate(c.folder.Name(), call, setting)
	if err == nil {
		c.harness = h.Name
	}
	return err
}

func (c *privateConfig) remove() error {
	defer c.folder.Close()
	return os.RemoveAll(c.folder.Name())
}

// removeAbandonedConfigs deletes this user's private configs that no living run has locked.
func removeAbandonedConfigs() {
	temp, err := os.Open(os.TempDir())
	if err != nil {
		return
	}
	defer temp.Close()
	names, _ := temp.Readdirnames(-1) // what cannot be listed cannot be removed
	for _, name := range names {
		if strings.HasPrefix(name, privatePrefix) {
			removeIfAbandoned(filepath.Join(temp.Name(), name))
		}
	}
}

func removeIfAbandoned(path string) {
	folder, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return
	}
	defer folder.Close()
	var info syscall.Stat_t
	if syscall.Fstat(int(folder.Fd()), &info) != nil || int(info.Uid) != os.Getuid() {
		return
	}
	if _, err := folder.Readdirnames(1); err != nil { // an empty one may be about to be locked
		return
	}
	if syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
		_ = os.RemoveAll(path) // the next run tries again
	}
}
