import { CheckOutlined } from "@ant-design/icons";
import { Button, Dropdown } from "antd";
import { lazy, Suspense, useState } from "react";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { forgetDrafts } from "../form/draft";
import { otherLanguage, switchLanguage, t, word } from "../i18n";
import { Avatar } from "../ui/Avatar";
import { useSession } from "./session";
import { useAppearance } from "./Theme";

const PasswordDialog = lazy(() => import("./PasswordDialog"));

export function UserMenu() {
  const { user } = useSession();
  const { appearance, choose } = useAppearance();
  const [changingPassword, setChangingPassword] = useState(false);
  // E-mail follows the language that a person chooses here.
  const language = useAction(() => api.put("/system/user/preferences", { body: { language: otherLanguage.code } }), {
    onDone: switchLanguage,
    onError: switchLanguage,
  });
  const logout = useAction(async () => {
    await api.post("/logout");
    forgetDrafts();
    location.assign("/");
  });
  const appearances = (["system", "light", "dark"] as const).map((key) => ({
    key,
    label: word("appearance", key),
    extra: key === appearance && <CheckOutlined />,
    onClick: () => choose(key),
  }));
  const items = [
    { key: "language", label: otherLanguage.name, onClick: () => language.run() },
    { type: "divider" as const },
    ...appearances,
    { type: "divider" as const },
    { key: "password", label: t("login.changePassword"), onClick: () => setChangingPassword(true) },
    { key: "logout", label: t("login.logOut"), onClick: () => logout.run() },
  ];
  return (
    <>
      <Dropdown menu={{ items }} trigger={["click"]} placement="bottomRight" autoFocus>
        <Button
          type="text"
          className="account"
          aria-haspopup="menu"
          aria-label={t("nav.account", { name: user.nickName })}
        >
          <Avatar name={user.nickName} />
          <span className="wide-only">{user.nickName}</span>
        </Button>
      </Dropdown>
      <Suspense>{changingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}</Suspense>
    </>
  );
}
