<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="japanese">
<lexelt item="chikaku">
<instance id="chikaku.dv000">
<context>
断水の間、住民は<head>近く</head>の公民館で給水を受けた。
</context>
</instance>
<instance id="chikaku.dv001">
<context>
橋の架け替えには七年<head>近く</head>かかる見込みだ。
</context>
</instance>
<instance id="chikaku.dv002">
<context>
市は<head>近く</head>住民向けの説明会を開くとしている。
</context>
</instance>
<instance id="chikaku.dv003">
<context>
空港の<head>近く</head>には物流会社の倉庫が立ち並ぶ。
</context>
</instance>
<instance id="chikaku.dv004">
<context>
この<head>近く</head>で財布を落としたみたいなんです。
</context>
</instance>
<instance id="chikaku.dv005">
<context>
閉店の片づけを終えると、帰宅はいつも午前零時<head>近く</head>になる。
</context>
</instance>
<instance id="chikaku.dv006">
<context>
磁石の<head>近く</head>にカードを保管すると、読み取れなくなることがあります。
</context>
</instance>
<instance id="chikaku.dv007">
<context>
協会は処分の内容を<head>近く</head>発表する。
</context>
</instance>
<instance id="chikaku.dv008">
<context>
姿は見えないが、<head>近く</head>で沢の流れる音がする。
</context>
</instance>
<instance id="chikaku.dv009">
<context>
売り上げの七割<head>近く</head>を海外向けの製品が占める。
</context>
</instance>
<instance id="chikaku.dv010">
<context>
会社の<head>近く</head>に越してから、朝がずいぶん楽になった。
</context>
</instance>
<instance id="chikaku.dv011">
<context>
子どものころは、<head>近く</head>の川でよくザリガニを捕まえた。
</context>
</instance>
<instance id="chikaku.dv012">
<context>
店主は高齢を理由に、<head>近く</head>息子に店を譲るつもりだという。
</context>
</instance>
<instance id="chikaku.dv013">
<context>
今年の市民マラソンには一万人<head>近く</head>が参加した。
</context>
</instance>
<instance id="chikaku.dv014">
<context>
<head>近く</head>を通りかかった漁船が、漂流していた男性を救助した。
</context>
</instance>
<instance id="chikaku.dv015">
<context>
新型車両は試験走行を終え、<head>近く</head>営業運転に入る。
</context>
</instance>
<instance id="chikaku.dv016">
<context>
震源の<head>近く</head>では今も小さな揺れが続いている。
</context>
</instance>
<instance id="chikaku.dv017">
<context>
このカメラ、中古なのに十万円<head>近く</head>したんだよ。
</context>
</instance>
<instance id="chikaku.dv018">
<context>
<head>近く</head>に街灯がないおかげで、星がよく見える。
</context>
</instance>
<instance id="chikaku.dv019">
<context>
彼とは卒業以来、十五年<head>近く</head>会っていない。
</context>
</instance>
<instance id="chikaku.dv020">
<context>
研究チームは成果を論文にまとめ、<head>近く</head>学会で報告する。
</context>
</instance>
<instance id="chikaku.dv021">
<context>
できれば出入り口の<head>近く</head>の席をお願いします。
</context>
</instance>
<instance id="chikaku.dv022">
<context>
倉庫から百点<head>近く</head>の未発表の素描が見つかった。
</context>
</instance>
<instance id="chikaku.dv023">
<context>
<head>近く</head>のコンビニで牛乳を買ってきてくれる？
</context>
</instance>
<instance id="chikaku.dv024">
<context>
遺族側は判決を不服として<head>近く</head>控訴する方針だ。
</context>
</instance>
<instance id="chikaku.dv025">
<context>
国境<head>近く</head>の村では、二つの言語が日常的に使われている。
</context>
</instance>
<instance id="chikaku.dv026">
<context>
日中の気温は四十度<head>近く</head>まで上がった。
</context>
</instance>
<instance id="chikaku.dv027">
<context>
揺れが収まったら、<head>近く</head>の高台へ避難してください。
</context>
</instance>
<instance id="chikaku.dv028">
<context>
私事ですが、<head>近く</head>仙台へ転勤することになりました。
</context>
</instance>
<instance id="chikaku.dv029">
<context>
海の<head>近く</head>で育ったせいか、潮の匂いをかぐと落ち着く。
</context>
</instance>
</lexelt>
<lexelt item="koe">
<instance id="koe.dv000">
<context>
面接では、明るい<head>声</head>ではきはきと答えましょう。
</context>
</instance>
<instance id="koe.dv001">
<context>
地元では鉄道の早期復旧を求める<head>声</head>が強まっている。
</context>
</instance>
<instance id="koe.dv002">
<context>
応援しすぎて、試合が終わるころには<head>声</head>がかれていた。
</context>
</instance>
<instance id="koe.dv003">
<context>
計画には市民の<head>声</head>が十分に反映されていない。
</context>
</instance>
<instance id="koe.dv004">
<context>
畑の脇を歩いていたら、農家のおじさんに<head>声</head>をかけられた。
</context>
</instance>
<instance id="koe.dv005">
<context>
隣の部屋から、誰かが言い争う<head>声</head>がした。
</context>
</instance>
<instance id="koe.dv006">
<context>
森の奥から、聞いたことのない鳥の<head>声</head>が聞こえた。
</context>
</instance>
<instance id="koe.dv007">
<context>
先生は厳しい<head>声</head>で「席に戻りなさい」と言った。
</context>
</instance>
<instance id="koe.dv008">
<context>
ファンの間では続編を望む<head>声</head>が絶えない。
</context>
</instance>
<instance id="koe.dv009">
<context>
長時間労働の改善を訴えて、若い医師たちが<head>声</head>を上げた。
</context>
</instance>
<instance id="koe.dv010">
<context>
年を重ねても、その歌手の<head>声</head>には張りがある。
</context>
</instance>
<instance id="koe.dv011">
<context>
導入は時期尚早だという<head>声</head>も少なくない。
</context>
</instance>
<instance id="koe.dv012">
<context>
今度釣りに行くときは、僕にも<head>声</head>をかけてよ。
</context>
</instance>
<instance id="koe.dv013">
<context>
久しぶりに孫の<head>声</head>を聞いて、疲れが吹き飛んだ。
</context>
</instance>
<instance id="koe.dv014">
<context>
少数派の<head>声</head>にも耳を傾けなければ、合意は得られない。
</context>
</instance>
<instance id="koe.dv015">
<context>
監督は、ベンチでうつむく投手に静かに<head>声</head>をかけた。
</context>
</instance>
<instance id="koe.dv016">
<context>
相手の<head>声</head>が聞き取りにくいときは、側面のボタンで音量を調節します。
</context>
</instance>
<instance id="koe.dv017">
<context>
真夜中に、屋根の上で猫の<head>声</head>がして目が覚めた。
</context>
</instance>
<instance id="koe.dv018">
<context>
野党だけでなく与党からも、説明を求める<head>声</head>が上がった。
</context>
</instance>
<instance id="koe.dv019">
<context>
少女は消え入りそうな<head>声</head>で名前を告げた。
</context>
</instance>
<instance id="koe.dv020">
<context>
実際に講座を受けた方の<head>声</head>をご覧ください。
</context>
</instance>
<instance id="koe.dv021">
<context>
おなかから息を吐くようにすると、<head>声</head>が遠くまで届く。
</context>
</instance>
<instance id="koe.dv022">
<context>
後ろから急に<head>声</head>をかけないでよ、びっくりするじゃない。
</context>
</instance>
<instance id="koe.dv023">
<context>
ラジオから流れてきたのは、懐かしい司会者の<head>声</head>だった。
</context>
</instance>
<instance id="koe.dv024">
<context>
漁業者からは補償の上積みを要求する<head>声</head>が出ている。
</context>
</instance>
<instance id="koe.dv025">
<context>
せみの<head>声</head>がやむと、境内は急に静かになった。
</context>
</instance>
<instance id="koe.dv026">
<context>
双子の姉妹は、<head>声</head>までそっくりだ。
</context>
</instance>
<instance id="koe.dv027">
<context>
会社は従業員の<head>声</head>を集めるため、食堂に投書箱を置いた。
</context>
</instance>
<instance id="koe.dv028">
<context>
当時は報復を恐れて、誰も<head>声</head>を上げなかった。
</context>
</instance>
<instance id="koe.dv029">
<context>
緊張のあまり、最初のあいさつで<head>声</head>が裏返ってしまった。
</context>
</instance>
</lexelt>
<lexelt item="te">
<instance id="te.dv000">
<context>
センサーの下に<head>手</head>を近づけると、自動で水が出ます。
</context>
</instance>
<instance id="te.dv001">
<context>
そのチケット、どうやって<head>手</head>に入れたの？
</context>
</instance>
<instance id="te.dv002">
<context>
迷子の男の子は、警備員の<head>手</head>をぎゅっと握っていた。
</context>
</instance>
<instance id="te.dv003">
<context>
修理が高くつくなら、買い替えるのも一つの<head>手</head>だ。
</context>
</instance>
<instance id="te.dv004">
<context>
年末は配達の<head>手</head>が足りないため、学生を臨時に雇っている。
</context>
</instance>
<instance id="te.dv005">
<context>
包丁で<head>手</head>を切らないように気をつけてね。
</context>
</instance>
<instance id="te.dv006">
<context>
円安による原料高に対し、各社は次々と<head>手</head>を打っている。
</context>
</instance>
<instance id="te.dv007">
<context>
生まれたばかりの娘の<head>手</head>は、驚くほど小さかった。
</context>
</instance>
<instance id="te.dv008">
<context>
おせちは<head>手</head>がかかるので、今年は店に注文した。
</context>
</instance>
<instance id="te.dv009">
<context>
山菜が<head>手</head>に入ったから、今夜は天ぷらにしよう。
</context>
</instance>
<instance id="te.dv010">
<context>
優勝した選手は、笑顔でスタンドに<head>手</head>を振った。
</context>
</instance>
<instance id="te.dv011">
<context>
囲碁の名人でも、秒読みに追われると<head>手</head>を誤ることがある。
</context>
</instance>
<instance id="te.dv012">
<context>
胸に<head>手</head>を当てて、ゆっくり深呼吸してください。
</context>
</instance>
<instance id="te.dv013">
<context>
出資者が相次いで<head>手</head>を引き、映画の企画は立ち消えになった。
</context>
</instance>
<instance id="te.dv014">
<context>
ペンキを塗っていたら、<head>手</head>が真っ青になった。
</context>
</instance>
<instance id="te.dv015">
<context>
専門家の<head>手</head>を借りて、古文書の解読を進めている。
</context>
</instance>
<instance id="te.dv016">
<context>
信頼できるデータが<head>手</head>に入れば、予測の精度はもっと上がる。
</context>
</instance>
<instance id="te.dv017">
<context>
運転中はハンドルから<head>手</head>を離してはいけない。
</context>
</instance>
<instance id="te.dv018">
<context>
交渉が決裂すれば、裁判に訴える以外に<head>手</head>はない。
</context>
</instance>
<instance id="te.dv019">
<context>
授業中に<head>手</head>を挙げるのが、昔から苦手だった。
</context>
</instance>
<instance id="te.dv020">
<context>
堤防の傷みは深刻で、早急に<head>手</head>を打たなければならない。
</context>
</instance>
<instance id="te.dv021">
<context>
陶芸家は土の湿り具合を<head>手</head>で確かめる。
</context>
</instance>
<instance id="te.dv022">
<context>
夫婦は四十歳を前に、念願の一戸建てを<head>手</head>に入れた。
</context>
</instance>
<instance id="te.dv023">
<context>
食品を扱う前には、必ず<head>手</head>を消毒すること。
</context>
</instance>
<instance id="te.dv024">
<context>
古い木造の家は、維持するだけでも<head>手</head>がかかる。
</context>
</instance>
<instance id="te.dv025">
<context>
対局後、二人は勝負を分けた終盤の<head>手</head>を振り返った。
</context>
</instance>
<instance id="te.dv026">
<context>
園児たちは先生と<head>手</head>をつないで横断歩道を渡った。
</context>
</instance>
<instance id="te.dv027">
<context>
お忙しいところ恐縮ですが、会場の設営に<head>手</head>を貸していただけますか。
</context>
</instance>
<instance id="te.dv028">
<context>
荷物が重くて、<head>手</head>がしびれてきた。
</context>
</instance>
<instance id="te.dv029">
<context>
戦後しばらくは、砂糖を<head>手</head>に入れるのも一苦労だったという。
</context>
</instance>
</lexelt>
</corpus>
